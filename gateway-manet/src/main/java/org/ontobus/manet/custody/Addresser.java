package org.ontobus.manet.custody;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.editions.Editions;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.manet.subscribing.Reading;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.ontology.types.EventType;

/**
 * Decides whom a letter is for. Whoever holds the event does so again for each registration that comes later, so an
 * interest need only be older than an event, and need not have reached its publisher in time.
 */
final class Addresser {
    private static final int MAX_READINGS = 8;

    private final Self self;
    private final Editions editions;
    private final Registry registry;
    private final Letters letters;
    private final Map<Edition, Reading<Claim>> readings = new HashMap<>();
    private final Map<EventType, List<Claim>> doubtful = new HashMap<>();

    private record Claim(String name, Want want) {}

    Addresser(Self self, Editions editions, Registry registry, Letters letters) {
        this.self = self;
        this.editions = editions;
        this.registry = registry;
        this.letters = letters;
    }

    /** All others who may want one of this node's own events. */
    Set<String> addressees(Envelope envelope, Edition edition) {
        return claims(envelope, edition)
                .map(Claim::name)
                .filter(name -> !name.equals(self.name) && !(self.gateway && registry.isGateway(name)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Adds those who wanted it when it was published. One that has no addressee yet goes to whoever wants it now. */
    void readdress(Letter letter, Envelope envelope, Edition edition) {
        Docket docket = letter.docket;
        boolean inGrid = docket.fromGateway() || isTakenByAGateway(docket);
        Map<String, Standing> more = new HashMap<>();
        claims(envelope, edition)
                .filter(claim -> docket.isWaiting() || claim.want.sinceMs() <= docket.publishedMs())
                .filter(claim ->
                        !claim.name.equals(docket.id().publisher()) && !(inGrid && registry.isGateway(claim.name)))
                .forEach(claim -> more.put(claim.name, Standing.PENDING));
        letters.merge(letter, more);
    }

    /** Notes addressees and receipts. The grid needs an event once, so the receipt of one gateway releases the others. */
    void report(Letter letter, Map<String, Standing> reports) {
        Map<String, Standing> all = new HashMap<>(letter.docket.merged(reports).addressees());
        if (isTakenByAGateway(letter.docket.addressed(all))) {
            all.replaceAll((name, standing) ->
                    standing == Standing.PENDING && registry.isGateway(name) ? Standing.DECLINED : standing);
        }
        letters.merge(letter, all);
    }

    void registered(String name, List<Want> before, List<Want> after) {
        if (before.equals(after)) {
            return;
        }
        readings.clear();
        doubtful.clear();
        Set<Want> known = Set.copyOf(before);
        OptionalLong oldest = after.stream()
                .filter(want -> !known.contains(want))
                .mapToLong(Want::sinceMs)
                .min();
        for (Letter letter : letters.all()) {
            Docket docket = letter.docket;
            if (after.isEmpty() && letter.own && docket.isPendingFor(name)) {
                letters.merge(letter, Map.of(name, Standing.DECLINED));
            } else if (letter.held
                    && oldest.isPresent()
                    && !docket.addressees().containsKey(name)
                    && (docket.isWaiting() || oldest.getAsLong() <= docket.publishedMs())) {
                readdress(letter);
            }
        }
    }

    private void readdress(Letter letter) {
        Edition edition = editions.get(letter.docket.edition());
        if (edition != null) {
            try {
                readdress(
                        letter,
                        edition.unpack(letters.event(letter), self.host.clock().instant()),
                        edition);
            } catch (Garbage e) {
                letters.drop(letter, "damaged-record");
            }
        }
    }

    private boolean isTakenByAGateway(Docket docket) {
        return docket.addressees().entrySet().stream()
                .anyMatch(each -> each.getValue() == Standing.TAKEN && registry.isGateway(each.getKey()));
    }

    /** Those that match, and those that only the subscriber can judge, with axioms or mappings that this edition lacks. */
    private Stream<Claim> claims(Envelope envelope, Edition edition) {
        if (!readings.containsKey(edition) && readings.size() >= MAX_READINGS) {
            readings.clear();
            doubtful.clear();
        }
        Reading<Claim> reading = readings.computeIfAbsent(edition, unused -> {
            Map<Claim, Interest> interests = new LinkedHashMap<>();
            allClaims().forEach(claim -> interests.put(claim, claim.want.interest()));
            return new Reading<>(edition, interests);
        });
        List<Claim> perhaps = doubtful.computeIfAbsent(
                envelope.event().type(),
                type -> allClaims()
                        .filter(claim -> claim.want.interest().equals(Want.EVERYTHING)
                                || (claim.want.leads().contains(type.iri().hashCode())
                                        && !reading.leadsTo(type.iri(), claim)))
                        .toList());
        return Stream.concat(reading.concerned(envelope, () -> {}).stream(), perhaps.stream());
    }

    private Stream<Claim> allClaims() {
        return registry.all().stream().flatMap(each -> each.wants.stream().map(want -> new Claim(each.name(), want)));
    }
}

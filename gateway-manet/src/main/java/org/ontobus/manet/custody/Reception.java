package org.ontobus.manet.custody;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ontobus.manet.coding.Envelope;
import org.ontobus.manet.editions.Edition;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.wire.Garbage;
import org.ontobus.manet.wire.Packer;

/** Takes in parcels, as an addressee, a carrier and a publisher. Whatever a verdict says is on the disk before it leaves. */
final class Reception {
    /** Several neighbours may offer one letter at once. For so long, only the first is asked for it. */
    private static final long ASKED_MS = 1000;

    private final Self self;
    private final Custody.Mesh mesh;
    private final Registry registry;
    private final Registrar registrar;
    private final Letters letters;
    private final Addresser addresser;
    private final Inbox inbox;
    private final Lapsing<Long, Integer> asked;

    Reception(
            Self self,
            Custody.Mesh mesh,
            Registry registry,
            Registrar registrar,
            Letters letters,
            Addresser addresser,
            Inbox inbox) {
        this.self = self;
        this.mesh = mesh;
        this.registry = registry;
        this.registrar = registrar;
        this.letters = letters;
        this.addresser = addresser;
        this.inbox = inbox;
        asked = new Lapsing<>(self.host.agenda(), ASKED_MS, 8 * Parcel.MAX_ENTRIES);
    }

    void take(int from, Parcel parcel) {
        for (Registration each : parcel.registrations()) {
            each.toldBy = from;
            if (each.name().equals(self.name)) {
                registrar.heardOfOwn(each);
            } else {
                registry.offer(each);
            }
        }
        List<Parcel.Verdict> verdicts = new ArrayList<>();
        for (Parcel.Entry entry : parcel.entries()) {
            try {
                verdicts.add(judge(from, entry, parcel.toCarry() && self.settings.carrying()));
            } catch (Garbage e) {
                self.host.counters().drop("garbage");
                verdicts.add(Parcel.Verdict.NOTED);
            }
        }
        self.host.shelf().sync();
        Packer answer = Card.of(self, letters)
                .write(Card.ANSWER, new Packer())
                .number(parcel.number())
                .list(verdicts, Parcel.Verdict::write);
        mesh.post().send(from, Service.CUSTODY, answer, Urgency.CONTROL);
    }

    /** Hands over the letters that this node carries and that are for itself, as far as its subscriptions are ready. */
    void deliverCarried() {
        if (!letters.carried.pending.containsKey(self.name)) {
            return;
        }
        for (Letter letter : List.copyOf(letters.carried.underway)) {
            long event = letter.docket.id().event();
            boolean due =
                    letter.docket.isPendingFor(self.name) && letter.docket.expiresMs() > self.millis() && letter.held;
            Edition edition = due && inbox.isReadyFor(event) ? mesh.editions().get(letter.docket.edition()) : null;
            if (due && inbox.has(event)) {
                addresser.report(letter, Map.of(self.name, Standing.TAKEN));
            } else if (edition != null) {
                addresser.report(
                        letter, Map.of(self.name, inbox.take(event, unpack(letters.event(letter), edition), edition)));
            }
        }
    }

    private Parcel.Verdict judge(int from, Parcel.Entry entry, boolean toCarry) {
        Docket docket = entry.docket();
        Letter known = letters.get(docket.id());
        if (docket.expiresMs() <= self.millis()) {
            self.host.counters().drop("expired");
            return Parcel.Verdict.NOTED;
        }
        boolean carries = toCarry && !docket.id().publisher().equals(self.name);
        if (known != null) {
            addresser.report(known, docket.addressees());
        } else if (carries && docket.hasReceipts() && letters.carried.busy.leavesRoomFor(0, self.settings)) {
            known = new Letter(docket, false, "");
            letters.put(known, null);
        }
        Docket merged = known == null ? docket : known.docket;
        boolean wanted = carries && entry.held() && !merged.isSettled() && (known == null || !known.held);
        boolean addressed = merged.isPendingFor(self.name);
        Parcel.Verdict verdict = wanted || addressed
                ? consider(from, entry, wanted, addressed)
                : new Parcel.Verdict(
                        docket.isPendingFor(self.name)
                                ? merged.addressees().getOrDefault(self.name, Standing.PENDING)
                                : Standing.PENDING,
                        false,
                        false);
        Letter kept = letters.get(docket.id());
        if (kept != null && verdict.standing() != Standing.PENDING) {
            addresser.report(kept, Map.of(self.name, verdict.standing()));
        }
        if (kept != null && kept.docket.addressees().equals(docket.addressees()) && (entry.held() || !kept.held)) {
            kept.toldBy = from;
        }
        return verdict;
    }

    private Parcel.Verdict consider(int from, Parcel.Entry entry, boolean wanted, boolean addressed) {
        Docket docket = entry.docket();
        long event = docket.id().event();
        Standing standing = addressed && inbox.has(event) ? Standing.TAKEN : Standing.PENDING;
        boolean forInbox = addressed && standing == Standing.PENDING;
        if (!entry.held() || !(wanted || forInbox)) {
            return new Parcel.Verdict(standing, false, false);
        }
        // A carrier needs the edition as well, to hand it on.
        Edition edition = mesh.definitions().obtain(docket.edition(), from);
        byte[] packed = entry.event();
        if (edition == null) {
            return new Parcel.Verdict(standing, false, true);
        } else if (packed == null) {
            boolean send = ((forInbox && inbox.isReadyFor(event)) || (wanted && mayFit(docket)))
                    && isFirstToOffer(event, from);
            return new Parcel.Verdict(standing, send, !send);
        }
        Envelope envelope = unpack(packed, edition);
        if (Docket.Id.of(envelope.event()) != event) {
            throw new Garbage("a letter has another's event");
        }
        standing = forInbox ? inbox.take(event, envelope, edition) : standing;
        boolean refused = wanted && !carry(docket, packed, envelope, edition, standing);
        return new Parcel.Verdict(standing, false, refused || (forInbox && standing == Standing.PENDING));
    }

    /** Says whether there was room, or no need of it. */
    private boolean carry(Docket docket, byte[] packed, Envelope envelope, Edition edition, Standing standing) {
        Letter known = letters.get(docket.id());
        Letter letter = known != null
                ? known
                : new Letter(
                        docket.merged(standing == Standing.PENDING ? Map.of() : Map.of(self.name, standing)),
                        false,
                        "");
        Pigeonhole carried = letters.carried;
        long weight = letter.weight() + packed.length;
        while (!letter.docket.isSettled()
                && !carried.busy.leavesRoomFor(weight, self.settings)
                && displacesOne(docket)) {
            letters.drop(carried.underway.last(), "carried-displaced");
        }
        if (!carried.busy.leavesRoomFor(weight, self.settings)) {
            return letter.docket.isSettled();
        }
        letters.put(letter, letter.docket.isSettled() ? null : packed);
        self.host.counters().count("carried.letters");
        addresser.readdress(letter, envelope, edition);
        if (letter.docket.isPendingFor(self.name)) {
            addresser.report(letter, Map.of(self.name, inbox.take(docket.id().event(), envelope, edition)));
        }
        return true;
    }

    private boolean mayFit(Docket docket) {
        long weight = new Letter(docket, false, "").weight() + docket.size();
        boolean fits = letters.carried.busy.leavesRoomFor(weight, self.settings)
                || (weight <= self.settings.bytes() && displacesOne(docket));
        if (!fits) {
            self.host.counters().drop("carrier-full");
        }
        return fits;
    }

    private boolean displacesOne(Docket docket) {
        return !letters.carried.underway.isEmpty()
                && letters.carried.underway.last().docket.priority() < docket.priority();
    }

    private boolean isFirstToOffer(long event, int from) {
        Integer first = asked.get(event);
        if (first == null) {
            asked.put(event, from);
        }
        return first == null || first == from;
    }

    private Envelope unpack(byte[] packed, Edition edition) {
        if (Edition.idIn(packed) != edition.id()) {
            throw new Garbage("a letter is of another edition than its docket says");
        }
        return edition.unpack(packed, self.host.clock().instant());
    }
}

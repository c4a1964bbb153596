package org.ontobus.ontology.evolution;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Content;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.Validation;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.TypeNames;

/** All that differs between two ontologies, type by type. It compares what the schemas mean, and not how they are written. */
public final class OntologyDiff {
    private final Ontology before;
    private final Ontology after;
    private final Descriptions saidBefore;
    private final Descriptions saidAfter;
    private final PairWalk<Content> contents = new PairWalk<>(ContentDiff::compare);
    private final PairWalk<Shape> shapes;
    private final MappingDiff mappings;
    private final JsonDiff json;

    /** What is found of no type in particular, and so holds for all. */
    private final List<Finding> common = new ArrayList<>();

    private final List<Change> changes = new ArrayList<>();
    private final Map<EventType, List<Finding>> findings = new HashMap<>();
    private final Set<EventType> redefined = new HashSet<>();
    private final Set<String> altered = new LinkedHashSet<>();

    public OntologyDiff(Ontology before, Ontology after) {
        this.before = before;
        this.after = after;
        saidBefore = new Descriptions(before.statements());
        saidAfter = new Descriptions(after.statements());
        DeliveredDiff delivered = new DeliveredDiff(after.typeSystem());
        shapes = new PairWalk<>(delivered::compare);
        json = new JsonDiff(before, after);
        mappings = new MappingDiff(this, saidBefore, saidAfter);
        if (!before.version().equals(after.version())) {
            before.typeSystem()
                    .placeless()
                    .forEach(property -> common.addAll(delivered.ancestors("/" + property.name(), property)));
            common.addAll(json.compareNamed());
            before.types().forEach(this::compare);
            after.types().forEach(this::noteIfNew);
        }
    }

    public Ontology before() {
        return before;
    }

    public Ontology after() {
        return after;
    }

    /** Each change once, under the type that it is made to and not under those that inherit it. */
    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** The type that one of the earlier ontology has become, if any. */
    public @Nullable EventType successor(EventType was) {
        return was.terms().stream()
                .map(after.typeSystem()::typeWithIri)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Whether an earlier type differs at all, by what it inherits or holds too. */
    public boolean differs(EventType was) {
        return was.lineage().stream().anyMatch(type -> !findingsOf(type).isEmpty());
    }

    /** The IRIs of the earlier types whose own definition is altered, which is for their owners to do. */
    public Set<String> altered() {
        return Collections.unmodifiableSet(altered);
    }

    /** Whether other events qualify for an earlier, defined type. */
    public boolean redefines(EventType was) {
        return redefined.contains(was);
    }

    public Stream<ValueChange> valueChanges(EventType was) {
        return findingsOf(was).stream().map(Finding::values).filter(Objects::nonNull);
    }

    public Stream<Loss> losses(EventType was) {
        return findingsOf(was).stream().map(Finding::loss).filter(Objects::nonNull);
    }

    /** The properties and values that mappings no longer give an earlier type. */
    public List<Unmapped> unmapped(EventType was) {
        return mappings.unmapped(was);
    }

    private List<Finding> findingsOf(EventType was) {
        return findings.getOrDefault(was, List.of());
    }

    /** Ancestors come first, so what they found is known. */
    private void compare(EventType was) {
        EventType now = successor(was);
        List<Finding> found =
                now == null ? List.of(Finding.of(Change.Breaks.BOTH, "", "is removed")) : differences(was, now);
        findings.put(was, found);
        Set<Finding> inherited = new HashSet<>();
        if (now != null) {
            was.lineage().stream().skip(1).forEach(ancestor -> inherited.addAll(findingsOf(ancestor)));
        }
        for (Finding finding : found) {
            if (!inherited.contains(finding)) {
                Change change = finding.in(was, before);
                changes.add(change);
                // What is new deep inside may well come from a subtype of some nested node's class.
                if (change.breaking() || change.path().lastIndexOf('/') <= 0) {
                    altered.add(was.iri());
                }
            }
        }
        if (now != null) {
            mappings.compare(was, now).forEach(finding -> changes.add(finding.in(was, before)));
        }
    }

    private List<Finding> differences(EventType was, EventType now) {
        List<Finding> found = new ArrayList<>();
        compareStanding(was, now, found);
        compareRules(was, now, found);
        found.addAll(common);
        found.addAll(json.compare(was, now));
        List<Finding> delivered = shapes.from(was.shape(), now.shape());
        found.addAll(delivered);
        for (String term : was.terms()) {
            Declaration oldSource = before.typeSystem().source(term);
            Declaration newSource = after.typeSystem().source(term);
            if (oldSource != null && newSource != null) {
                found.addAll(contents.from(oldSource.content(), newSource.content()));
            } else if (newSource != null) {
                found.add(Finding.refusing("", "is now bound by a source schema"));
            } else if (oldSource != null) {
                found.add(Finding.compatible("", "is no longer bound by a source schema"));
            }
        }
        Set<String> newPaths = delivered.stream()
                .filter(finding -> finding.description().equals("is new"))
                .map(Finding::path)
                .collect(Collectors.toSet());
        found.addAll(ConstraintDiff.compare(saidBefore.constraints(was), saidAfter.constraints(now), newPaths));
        if (found.isEmpty() && !saidBefore.remarks(was).equals(saidAfter.remarks(now))) {
            found.add(Finding.compatible("", "is described differently"));
        }
        found.replaceAll(finding -> finding.validated(now.validation()));
        Set<String> broken = found.stream()
                .filter(finding -> finding.breaks() != Change.Breaks.NOBODY)
                .map(finding -> finding.path().replace("@", ""))
                .collect(Collectors.toSet());
        // One line is enough for a property that is removed, or is new and required.
        found.removeIf(finding -> !finding.path().isEmpty()
                && finding.breaks() == Change.Breaks.NOBODY
                && broken.contains(finding.path().replace("@", "")));
        return found.stream().distinct().toList();
    }

    /** Its names, and its place among the types. */
    private void compareStanding(EventType was, EventType now, List<Finding> found) {
        if (!was.iri().equals(now.iri())) {
            found.add(Finding.reshaping("", "is now delivered as <" + now.iri() + ">"));
        }
        for (String term : was.terms()) {
            if (!now.terms().contains(term)) {
                found.add(Finding.of(Change.Breaks.BOTH, "", "is no longer the same as <" + term + ">"));
            }
        }
        now.terms().stream()
                .filter(term -> !was.terms().contains(term) && !term.equals(now.iri()))
                .forEach(term -> found.add(Finding.compatible("", "is now the same as <" + term + ">")));
        for (EventType ancestor : was.lineage()) {
            EventType still = successor(ancestor);
            if (still == null || !now.isA(still)) {
                found.add(Finding.reshaping("", "is no longer a kind of " + ancestor.name()));
            }
        }
        for (EventType ancestor : now.lineage()) {
            if (was.lineage().stream().allMatch(old -> Collections.disjoint(old.terms(), ancestor.terms()))) {
                found.add(Finding.compatible("", "is now a kind of " + ancestor.name()));
                if (!saidAfter.constraints(ancestor).isEmpty()) {
                    found.add(Finding.refusing("", "is now bound by the shapes of " + ancestor.name()));
                }
            }
        }
        if (!saidBefore.definition(was).equals(saidAfter.definition(now))) {
            boolean had = !saidBefore.definition(was).isEmpty();
            found.add(
                    had
                            ? Finding.reshaping(
                                    "", "has another definition than " + was.name() + " had, so other events qualify")
                            : Finding.compatible(
                                    "", "now takes in the events that meet the definition of " + now.name()));
            if (had) {
                redefined.add(was);
            }
        }
    }

    /** What it asks of events and their publishers, beyond their content. */
    private void compareRules(EventType was, EventType now, List<Finding> found) {
        if (was.validation() != now.validation()) {
            String description =
                    "is now validated as " + now.validation().name().toLowerCase(Locale.ROOT);
            boolean stricter = was.validation() == Validation.REPORT || now.validation() == Validation.STRICT;
            found.add(stricter ? Finding.refusing("", description) : Finding.compatible("", description));
        }
        if (was.key() == null && now.key() != null) {
            found.add(Finding.compatible("", "now has a key, so identical repeats are held back"));
        } else if (!key(was).equals(key(now))) {
            found.add(Finding.reshaping("", "has another key, so its events get other identities"));
        }
        for (String other : saidAfter.disjoint(now)) {
            if (!saidBefore.disjoint(was).contains(other) && before.typeSystem().typeWithIri(other) != null) {
                found.add(Finding.refusing("", "is now disjoint with " + Names.localName(other)));
            }
        }
        boolean required = after.policies().requiresAdvertisement(now);
        if (required != before.policies().requiresAdvertisement(was)) {
            found.add(
                    required
                            ? Finding.of(Change.Breaks.PUBLISHERS, "", "now requires an advertisement")
                            : Finding.compatible("", "no longer requires an advertisement"));
        }
        String owner = after.policies().owner(now);
        if (owner != null && !owner.equals(before.policies().owner(was))) {
            found.add(Finding.compatible("", "now names its owner, " + owner));
        }
    }

    private void noteIfNew(EventType type) {
        if (type.terms().stream().anyMatch(term -> before.typeSystem().typeWithIri(term) != null)) {
            return;
        }
        String parents = type.lineage().stream()
                .skip(1)
                .filter(each -> !each.equals(after.baseEvent()))
                .map(EventType::name)
                .collect(joining(", "));
        String mapped =
                after.mappedTypes(type).stream().map(EventType::name).sorted().collect(joining(", "));
        boolean namesake = before.typeSystem().typeNames().candidates(type.name()).stream()
                .anyMatch(term -> after.typeSystem().typeWithIri(term) != null && !TypeNames.givesWay(term));
        boolean displaces =
                before.typeSystem().typeNames().candidates(type.name()).stream().anyMatch(TypeNames::givesWay);
        String description = "is new"
                + (parents.isEmpty() ? "" : ", a kind of " + parents)
                + (mapped.isEmpty() ? "" : ", mapped to " + mapped)
                + (namesake ? "; another type has this name, so from now on both need a prefix" : "")
                + (displaces ? "; from now on the core's type of this name is ob:" + type.name() : "");
        changes.add(Finding.compatible("", description).in(type, after));
    }

    private static List<String> key(EventType type) {
        EventType.Key key = type.key();
        return key == null
                ? List.of()
                : Stream.concat(
                                Stream.of(key.owner()),
                                Stream.concat(key.properties().stream(), key.loose().stream())
                                        .map(Property::iri))
                        .toList();
    }
}

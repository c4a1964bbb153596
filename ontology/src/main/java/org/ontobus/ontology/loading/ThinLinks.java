package org.ontobus.ontology.loading;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.types.Thinning;
import org.ontobus.ontology.types.TypeSystem;

/** What the schemas say under {@code ob:thin}, of what a thin link gets of each class. Immutable. */
public final class ThinLinks {
    /** A box, with its first corner again at the end. */
    private static final int FEWEST_POINTS = 5;

    /** The words of a block, in the groups that go together. */
    private static final List<List<String>> WORDS = List.of(
            List.of("ob:omit"),
            List.of("ob:keep"),
            List.of("ob:maxChars", "ob:summary"),
            List.of("ob:maxPoints"),
            List.of("ob:maxPixels", "ob:grey"));

    private final Map<EventType, Map<Property, Thinning>> rules = new HashMap<>();
    private final Map<EventType, Set<Property>> kept = new HashMap<>();

    private ThinLinks() {}

    public static ThinLinks compile(TypeSystem types, Statements statements, Report report) {
        ThinLinks links = new ThinLinks();
        Map<List<Object>, Stated> places = new HashMap<>();
        for (Stated statement : statements.with("ob:thin")) {
            EventType type = types.typeWithIri(TypePolicies.typeOf(statement, types, statements, report));
            Block block = new Block(statement, type != null ? type : types.baseEvent(), types, statements, report);
            Thinning thinning = block.thinning();
            List<Stated> named = block.items("ob:property");
            if (named.isEmpty() && thinning instanceof Thinning.Keep keep) {
                links.kept
                        .computeIfAbsent(block.type, unused -> new HashSet<>())
                        .addAll(keep.properties());
            } else if (named.isEmpty()) {
                block.refuse(statement, "ob:thin needs a block in brackets with ob:property, or with ob:keep alone");
            }
            for (Stated name : named) {
                Property property = block.property(name);
                block.checkFit(name, property, thinning);
                Stated before = places.putIfAbsent(List.of(block.type, property), name);
                Thinning other = links.rules
                        .computeIfAbsent(block.type, unused -> new HashMap<>())
                        .put(property, thinning);
                if (before != null && !thinning.equals(other)) {
                    block.refuse(
                            name,
                            block.type.name() + " already thins " + property.name() + " in another way, at "
                                    + before.where());
                }
            }
        }
        return links;
    }

    public boolean isEmpty() {
        return rules.isEmpty() && kept.isEmpty();
    }

    /** What this very class says of properties, wherever they stand within its members. */
    public Map<Property, Thinning> of(EventType type) {
        return Collections.unmodifiableMap(rules.getOrDefault(type, Map.of()));
    }

    /** The only properties of its own that this very class keeps; empty if it does not say. */
    public Set<Property> kept(EventType type) {
        return Collections.unmodifiableSet(kept.getOrDefault(type, Set.of()));
    }

    /** The object of one {@code ob:thin}. */
    private record Block(Stated head, EventType type, TypeSystem types, Statements statements, Report report) {
        Thinning thinning() {
            checkWords();
            Optional<Stated> summary = one("ob:summary");
            int chars = number("ob:maxChars", 2);
            int points = number("ob:maxPoints", FEWEST_POINTS);
            int pixels = number("ob:maxPixels", 1);
            boolean grey = flag("ob:grey");
            Set<Property> keep = items("ob:keep").stream().map(this::property).collect(Collectors.toUnmodifiableSet());
            if (flag("ob:omit")) {
                return new Thinning.Omit();
            } else if (!keep.isEmpty()) {
                return new Thinning.Keep(keep);
            } else if (chars > 0 || summary.isPresent()) {
                return new Thinning.Shorten(chars, summary.map(this::property).orElse(null));
            } else if (points > 0) {
                return new Thinning.Simplify(points);
            }
            return pixels > 0 || grey
                    ? new Thinning.Shrink(pixels > 0 ? pixels : Integer.MAX_VALUE, grey)
                    : new Thinning.Whole();
        }

        /** The statements that name properties, with commas between or in a list. */
        List<Stated> items(String word) {
            return statements.about(head.object(), word).stream()
                    .map(statements::take)
                    .flatMap(each -> statements.items(each.object()).isEmpty()
                            ? Stream.of(each)
                            : statements.items(each.object()).stream())
                    .toList();
        }

        Property property(Stated name) {
            String iri = name.text();
            if (!name.object().isURI()) {
                report.error(name.place(Problem.of(Code.BAD_SCHEMA, "ob:thin names a property by its IRI")
                        .withFound(name.object().isBlank() ? "[]" : iri)));
            } else if (!types.hasProperty(iri)) {
                List<String> near = types.propertyIris().stream()
                        .filter(term -> Names.stemOf(term).equals(Names.stemOf(iri)))
                        .map(Names::localName)
                        .toList();
                Problem problem =
                        Problem.of(Code.DANGLING_TERM, "ob:thin names <" + iri + ">, which is no declared property");
                if (!near.isEmpty()) {
                    report.warn(name.place(problem.withAllowed(Spelling.nearest(Names.localName(iri), near))));
                } else if (type.shape().openness() == Shape.Openness.CLOSED) {
                    // A name from an unknown namespace is in order where a wildcard may admit it.
                    report.warn(name.place(problem));
                }
            }
            return types.property(iri);
        }

        void checkFit(Stated name, Property property, Thinning thinning) {
            Member member = type.shape().member(property);
            ValueType range = property.facts().range();
            List<ValueType> held = range != null ? List.of(range) : member != null ? member.valueTypes() : List.of();
            boolean ofText = !(thinning instanceof Thinning.Omit || thinning instanceof Thinning.Whole);
            if (thinning instanceof Thinning.Keep
                    && (range != null || (member != null && member.shape().isValue()))) {
                refuse(
                        name,
                        "ob:keep chooses among the properties of a node, but " + property.name() + " holds a value");
            } else if (ofText
                    && !held.isEmpty()
                    && held.stream().allMatch(each -> each.datatype().kind() != Datatype.Kind.STRING)) {
                refuse(name, "only text can be made smaller, but " + property.name() + " holds " + held.get(0));
            } else if (thinning instanceof Thinning.Shorten shorten && property.equals(shorten.summary())) {
                refuse(name, property.name() + " cannot be its own ob:summary");
            }
        }

        void refuse(Stated place, String message) {
            report.error(place.place(Problem.of(Code.BAD_SCHEMA, message)));
        }

        private void checkWords() {
            Stated first = null;
            for (List<String> group : WORDS) {
                Stated said = group.stream()
                        .flatMap(word -> statements.about(head.object(), word).stream())
                        .findFirst()
                        .orElse(null);
                if (first != null && said != null) {
                    refuse(said, said.predicate() + " does not go with " + first.predicate());
                }
                first = first != null ? first : said;
            }
            List<String> known = Stream.concat(
                            Stream.of("ob:property"), WORDS.stream().flatMap(List::stream))
                    .toList();
            for (Stated each : statements.about(head.object())) {
                if (each.predicate().startsWith("ob:") && !known.contains(each.predicate())) {
                    report.error(statements
                            .take(each)
                            .place(Problem.of(Code.BAD_SCHEMA, "ob:thin has no such word")
                                    .withFound(each.predicate())
                                    .withAllowed(Spelling.nearest(each.predicate(), known))));
                }
            }
        }

        private Optional<Stated> one(String word) {
            List<Stated> said = statements.about(head.object(), word);
            said.forEach(statements::take);
            if (said.size() > 1) {
                refuse(said.get(1), word + " is said twice in one block");
            }
            return said.stream().findFirst();
        }

        /** 0 if it is not said. */
        private int number(String word, int least) {
            Stated said = one(word).orElse(null);
            int number = said != null && said.text().matches("\\+?\\d{1,9}") ? Integer.parseInt(said.text()) : 0;
            if (said != null && number < least) {
                report.error(
                        said.place(Problem.of(Code.BAD_SCHEMA, word + " needs a whole number, " + least + " or more")
                                .withFound(said.text())));
            }
            return number;
        }

        private boolean flag(String word) {
            Stated said = one(word).orElse(null);
            if (said != null && !said.text().matches("true|false|1|0")) {
                report.error(said.place(Problem.of(Code.BAD_SCHEMA, word + " needs true or false")
                        .withFound(said.text())));
            }
            return said != null && said.isTrue();
        }
    }
}

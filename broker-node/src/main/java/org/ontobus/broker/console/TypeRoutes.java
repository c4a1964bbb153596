package org.ontobus.broker.console;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.broker.http.Answer;
import org.ontobus.broker.http.Route;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.subscription.domains.Domain;

/** The types that a user may read, as a graph, and what each holds. */
record TypeRoutes(Supplier<Ontology> ontology, InstantSource clock) {
    /** Schemas can be recursive, and very wide. */
    private static final int MOST_LEVELS = 4;

    private static final int MOST_PROPERTIES = 500;
    private static final int MOST_VALUES = 30;

    /**
     * One type. Other types are given by their IRIs.
     *
     * @param parents its nearest ancestors among those that are listed
     * @param source whether its name comes from a source's schema
     */
    record TypeView(
            String name,
            String iri,
            String comment,
            List<String> parents,
            List<String> equivalents,
            boolean source,
            String validation,
            List<String> key) {}

    /** {@code statedAt} is a file and a line. */
    record MappingView(String from, String to, String statedAt) {}

    record TypeGraph(List<TypeView> types, List<MappingView> mappings) {}

    /**
     * One property, with those inside it.
     *
     * @param values the first of those that a schema lists for it
     * @param aliases the IRIs of its equivalents
     * @param inheritedFrom the name of the remotest listed ancestor that has it, or empty
     */
    record PropertyView(
            String name,
            String iri,
            List<String> datatypes,
            List<String> values,
            boolean repeats,
            List<String> aliases,
            String inheritedFrom,
            List<PropertyView> properties) {}

    record TypeProperties(List<PropertyView> properties) {}

    record Example(String text) {}

    List<Route> routes() {
        return List.of(
                Route.get("/types", "Lists the types that the user may read, with their parents and mappings.")
                        .anyUser()
                        .gives(TypeGraph.class)
                        .by(request -> Answer.ok(new View(ontology.get(), request.user()).graph())),
                Route.get("/types/properties", "Lists the properties of a type.")
                        .needs(Right.SUBSCRIBE)
                        .parameter("type", "Its name or IRI.")
                        .gives(TypeProperties.class)
                        .by(request -> Answer.ok(
                                new View(ontology.get(), request.user()).properties(request.parameter("type")))),
                Route.get("/types/example", "Makes up an event of a type, or of one of its subtypes, in JSON.")
                        .needs(Right.SUBSCRIBE)
                        .parameter("type", "Its name or IRI; by default, any.")
                        .gives(Example.class)
                        .by(request -> Answer.ok(new View(ontology.get(), request.user())
                                .example(request.parameter("type"), clock.instant()))));
    }

    /** One ontology, as one user may see it. */
    private static final class View {
        private final Ontology ontology;
        private final User user;
        private final Set<EventType> shown = new LinkedHashSet<>();
        private int room = MOST_PROPERTIES;

        View(Ontology ontology, User user) {
            this.ontology = ontology;
            this.user = user;
            ontology.types().stream()
                    .filter(type -> user.maySome(Right.SUBSCRIBE, type))
                    .sorted(Comparator.comparing((EventType type) -> type.iri().startsWith(Names.CORE))
                            .thenComparing(EventType::name, String.CASE_INSENSITIVE_ORDER)
                            .thenComparing(EventType::iri))
                    .forEach(shown::add);
        }

        TypeGraph graph() {
            Statements statements = ontology.statements();
            List<MappingView> mappings = new ArrayList<>();
            for (Stated from : statements.with("ob:from")) {
                for (Stated to : statements.about(from.subject(), "ob:to")) {
                    EventType source = typeOf(from);
                    EventType target = typeOf(to);
                    if (source != null && target != null) {
                        mappings.add(new MappingView(
                                source.iri(), target.iri(), from.where().replaceFirst("^.*[/\\\\]", "")));
                    }
                }
            }
            return new TypeGraph(shown.stream().map(this::describe).toList(), mappings);
        }

        TypeProperties properties(String name) {
            EventType type = find(name);
            return new TypeProperties(
                    members(type.shape(), Domain.of(ontology.typeSystem(), type), ancestors(type), 1));
        }

        Example example(String name, Instant now) {
            EventType wanted = name.isEmpty() ? ontology.baseEvent() : find(name);
            List<EventType> candidates = shown.stream()
                    .filter(type -> type.isA(wanted) && user.may(Right.SUBSCRIBE, type))
                    .sorted(Comparator.comparing(type -> type.source() == null))
                    .toList();
            return new Example(new Examples(ontology, now).ofAny(candidates.isEmpty() ? List.of(wanted) : candidates));
        }

        /** One who may not read all types is told neither of near names, nor whether the type exists. */
        private EventType find(String name) {
            try {
                EventType type = ontology.type(name);
                if (shown.contains(type)) {
                    return type;
                }
            } catch (RefusedException e) {
                user.requireAll(Right.SUBSCRIBE);
                throw e;
            }
            user.requireAll(Right.SUBSCRIBE);
            throw new IllegalStateException("a type is hidden from one who may read all");
        }

        private @Nullable EventType typeOf(Stated statement) {
            EventType type = statement.object().isURI()
                    ? ontology.typeSystem().typeWithIri(statement.object().getURI())
                    : null;
            return shown.contains(type) ? type : null;
        }

        private List<EventType> ancestors(EventType type) {
            return type.lineage().stream().skip(1).filter(shown::contains).toList();
        }

        private TypeView describe(EventType type) {
            List<EventType> ancestors = ancestors(type);
            EventType.Key key = type.key();
            return new TypeView(
                    type.name(),
                    type.iri(),
                    ontology.statements()
                            .first(NodeFactory.createURI(type.iri()), "rdfs:comment")
                            .map(Stated::text)
                            .orElse(""),
                    ancestors.stream()
                            .filter(parent ->
                                    ancestors.stream().noneMatch(other -> !other.equals(parent) && other.isA(parent)))
                            .map(EventType::iri)
                            .toList(),
                    others(type.terms(), type.iri()),
                    type.source() != null,
                    type.validation().name().toLowerCase(Locale.ROOT),
                    key == null
                            ? List.of()
                            : key.properties().stream().map(Property::name).toList());
        }

        private List<PropertyView> members(Shape shape, Domain place, List<EventType> ancestors, int level) {
            if (level > MOST_LEVELS || (level > 1 && shape.members().size() > room)) {
                return List.of();
            }
            room -= shape.members().size();
            return shape.members().stream()
                    .map(member -> new PropertyView(
                            member.key(),
                            member.property().iri(),
                            member.valueTypes().stream()
                                    .map(type -> Names.localName(type.datatype().iri()))
                                    .distinct()
                                    .toList(),
                            Examples.listed(Examples.within(place, member), member).stream()
                                    .limit(MOST_VALUES)
                                    .toList(),
                            member.repeats(),
                            // Equivalents come from every source, also those that this user may not know of.
                            user.mayAll(Right.SUBSCRIBE)
                                    ? others(
                                            member.property().facts().terms(),
                                            member.property().iri())
                                    : List.of(),
                            ancestors.stream()
                                    .filter(ancestor -> ancestor.shape().member(member.property()) != null)
                                    .reduce((nearer, remoter) -> remoter)
                                    .map(EventType::name)
                                    .orElse(""),
                            members(member.shape(), Examples.within(place, member), List.of(), level + 1)))
                    .toList();
        }

        private static List<String> others(Set<String> terms, String own) {
            return terms.stream().filter(term -> !term.equals(own)).sorted().toList();
        }
    }
}

package org.ontobus.ontology.types;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.owl.Axioms;
import org.ontobus.ontology.owl.Concept;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;

/** The types and properties of the loaded schemas, with equivalents merged. Immutable. */
@ApiStatus.Internal
public final class TypeSystem {
    static final String BASE_EVENT = Names.CORE + "BaseEvent";

    private final Map<String, Declaration> sources;
    private final Set<String> envelopes;
    private final Map<String, Property> properties = new LinkedHashMap<>();
    private final Map<String, EventType> typesByTerm = new LinkedHashMap<>();
    private final List<EventType> types = new ArrayList<>();
    private final List<Property> placeless;
    private final TypeNames names;
    private final Boundaries boundaries;
    private final Definitions definitions;
    private volatile @Nullable List<Set<EventType>> byProperties;

    /** What is wrong goes to the report, and the types are still good enough to be checked for more. */
    public TypeSystem(Definitions definitions, Report report) {
        this.definitions = definitions;
        this.sources = definitions.sources;
        this.envelopes = definitions.envelopes;
        this.boundaries = definitions.boundaries;
        List<Hierarchy.Group> groups = definitions.properties.groups(definitions, report);
        groups.forEach(group -> addProperty(group, definitions));
        placeless = placeByAncestors(groups, definitions);

        Shapes shapes = new Shapes(definitions, this::property, this::typesWithin);
        List<Hierarchy.Group> classes = new ArrayList<>(definitions.classes.groups(definitions, report));
        classes.sort(Comparator.comparing(group -> !group.canonical().equals(BASE_EVENT)));
        classes.forEach(group -> addType(group, definitions, shapes));
        names = new TypeNames(typesByTerm, definitions.prefixes);
    }

    public List<EventType> types() {
        return Collections.unmodifiableList(types);
    }

    public EventType baseEvent() {
        return types.get(0);
    }

    /**
     * The type with this local name, prefixed name or IRI.
     *
     * @throws RefusedException with the candidates, if there is no such type or more than one
     */
    public EventType type(String name) {
        return requireNonNull(typesByTerm.get(names.resolve(name).get(0)));
    }

    public Boundaries boundaries() {
        return boundaries;
    }

    public TypeNames typeNames() {
        return names;
    }

    public @Nullable EventType typeWithIri(String iri) {
        return typesByTerm.get(iri);
    }

    /** The type itself and all below it. */
    public List<EventType> subtypes(EventType type) {
        return types.stream().filter(other -> other.isA(type)).toList();
    }

    /** Whether an event can qualify for it by what it holds. */
    public boolean isDefined(EventType type) {
        return type.terms().stream().anyMatch(definitions.axioms.definitions::containsKey);
    }

    /** Its subtypes, and the types whose events can meet the definition of one of those. */
    public Set<EventType> qualifying(EventType type) {
        return qualifying(type, new HashSet<>());
    }

    private Set<EventType> qualifying(EventType type, Set<EventType> expanded) {
        Set<EventType> found = new LinkedHashSet<>();
        for (EventType subtype : subtypes(type)) {
            found.add(subtype);
            if (isDefined(subtype) && expanded.add(subtype)) {
                subtype.terms().stream()
                        .flatMap(term -> definitions.axioms.definitions.getOrDefault(term, List.of()).stream())
                        .forEach(definition -> found.addAll(meeting(definition, expanded)));
            }
        }
        return found;
    }

    private Set<EventType> meeting(Concept concept, Set<EventType> expanded) {
        Set<EventType> found = new LinkedHashSet<>();
        if (concept instanceof Concept.Named named) {
            found.addAll(qualifying(type(named.iri()), expanded));
        } else if (concept instanceof Concept.Some some) {
            Property property = property(some.property());
            types.stream()
                    .filter(type -> placeless.contains(property) || type.shape().member(property) != null)
                    .forEach(found::add);
        } else if (concept instanceof Concept.All || concept instanceof Concept.Any) {
            List<Set<EventType>> parts = concept.parts().stream()
                    .map(part -> meeting(part, expanded))
                    .toList();
            parts.forEach(found::addAll);
            Set<EventType> common = new LinkedHashSet<>(found);
            parts.forEach(common::retainAll);
            // With no type in common, an event must be stated to have several.
            return concept instanceof Concept.All && !common.isEmpty() ? common : found;
        }
        return found;
    }

    /** The types that whatever has this property must have, but for the root. Several domains of one term name none. */
    public List<EventType> domainsOf(Property property) {
        return Stream.concat(Stream.of(property), property.facts().ancestors().stream())
                .map(each -> definitions.axioms.domains.stream()
                        .filter(domain -> each.facts().terms().contains(domain.property()))
                        .map(domain -> domain.concept() instanceof Concept.Named named
                                ? typesByTerm.getOrDefault(named.iri(), baseEvent())
                                : baseEvent())
                        .distinct()
                        .toList())
                .filter(domains -> domains.size() == 1 && !domains.contains(baseEvent()))
                .map(domains -> domains.get(0))
                .toList();
    }

    /** Each type whose own properties can put an event into classes outside its lineage, by their domains, together with those. */
    public List<Set<EventType>> byProperties() {
        List<Set<EventType>> found = byProperties;
        if (found == null) {
            Map<Property, List<EventType>> domains = new HashMap<>();
            found = types.stream()
                    .map(type -> Stream.concat(
                                    Stream.of(type),
                                    type.shape().members().stream()
                                            .flatMap(member ->
                                                    domains
                                                            .computeIfAbsent(member.property(), this::domainsOf)
                                                            .stream())
                                            .filter(domain -> !type.isA(domain)))
                            .collect(Collectors.toUnmodifiableSet()))
                    .filter(together -> together.size() > 1)
                    .toList();
            byProperties = found;
        }
        return found;
    }

    /** What the shapes on the type and on its ancestors say of each property. */
    public Map<Property, List<Slot>> slots(EventType type) {
        return type.lineage().stream()
                .flatMap(each -> each.terms().stream())
                .flatMap(term -> definitions.slots.getOrDefault(term, Set.of()).stream())
                .distinct()
                .collect(Collectors.groupingBy(
                        slot -> property(slot.property()), LinkedHashMap::new, Collectors.toList()));
    }

    public Axioms axioms() {
        return definitions.axioms;
    }

    /** What the schema files said, for those who look for mistakes in it. Not to be changed. */
    public Definitions definitions() {
        return definitions;
    }

    /** The declared properties, each once. */
    public List<Property> properties() {
        return properties.values().stream().distinct().toList();
    }

    /** The root element that a source schema declares for this very IRI. */
    public @Nullable Declaration source(String iri) {
        return sources.get(iri);
    }

    /** Whether the element with this IRI only wraps events. */
    public boolean isEnvelope(String iri) {
        return envelopes.contains(iri);
    }

    public Set<String> propertyIris() {
        return Collections.unmodifiableSet(properties.keySet());
    }

    public boolean hasProperty(String iri) {
        return properties.containsKey(iri);
    }

    /** The property that an IRI stands for, declared or not. */
    public Property property(String iri) {
        Property known = properties.get(iri);
        return known != null ? known : Property.undeclared(iri);
    }

    /** The property that an XML name stands for, declared or not. */
    public Property property(String namespace, String name) {
        String iri = Names.stem(namespace) + name;
        Property known = properties.get(iri);
        return known != null ? known : Property.undeclared(iri, namespace, name);
    }

    /** The properties that have no domain and come from no source schema, and so may stand anywhere. */
    public List<Property> placeless() {
        return placeless;
    }

    /** The properties that a mapping has renamed from this local name. */
    public List<Property> renamedFrom(String name) {
        return properties.values().stream()
                .filter(property ->
                        property.facts().terms().size() > 1 && !property.name().equals(name))
                .filter(property -> property.names().anyMatch(name::equals))
                .distinct()
                .toList();
    }

    private void addProperty(Hierarchy.Group group, Definitions definitions) {
        List<Property> ancestors =
                group.ancestors().stream().map(this::property).distinct().toList();
        List<String> ranges = Stream.concat(group.terms().stream(), group.ancestors().stream())
                .flatMap(term -> definitions.ranges.getOrDefault(term, Set.of()).stream())
                .toList();
        Property.Facts facts = new Property.Facts(
                group.terms(),
                ancestors,
                ranges.stream()
                        .map(ValueType::builtIn)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null),
                new LinkedHashSet<>(ranges.stream()
                        .filter(range -> !range.startsWith(Names.XSD_TYPES))
                        .toList()),
                group.terms().stream().anyMatch(definitions.functional::contains),
                Stream.concat(group.terms().stream(), group.ancestors().stream())
                        .anyMatch(definitions.tagged::contains));
        Property property = new Property(group.canonical(), facts);
        group.terms().forEach(term -> properties.put(term.intern(), property));
    }

    /** Gives a property with no place of its own the domains of its ancestors, and returns those that still have none. */
    private List<Property> placeByAncestors(List<Hierarchy.Group> groups, Definitions definitions) {
        Set<String> placed = new HashSet<>(definitions.sourceTerms);
        definitions.domains.values().forEach(placed::addAll);
        List<Property> unplaced = new ArrayList<>();
        for (Hierarchy.Group group : groups) {
            if (property(group.canonical()).lifePart() != null) {
                // Any event may have a life, whichever source has an equivalent of its own.
                unplaced.add(property(group.canonical()));
            } else if (group.terms().stream().noneMatch(placed::contains)) {
                List<Set<String>> inherited = definitions.domains.values().stream()
                        .filter(members -> !Collections.disjoint(members, group.ancestors()))
                        .toList();
                inherited.forEach(members -> members.add(group.canonical()));
                if (inherited.isEmpty()) {
                    unplaced.add(property(group.canonical()));
                }
            }
        }
        return List.copyOf(unplaced);
    }

    private void addType(Hierarchy.Group group, Definitions definitions, Shapes shapes) {
        List<EventType> ancestors = Stream.concat(group.ancestors().stream(), Stream.of(BASE_EVENT))
                .map(typesByTerm::get)
                .filter(Objects::nonNull)
                .distinct()
                .sorted(Comparator.comparingInt(ancestor -> -ancestor.lineage().size()))
                .toList();
        EventType type = new EventType(group, ancestors, definitions, this::property, shapes);
        types.add(type);
        group.terms().forEach(term -> typesByTerm.put(term, type));
    }

    private List<EventType> typesWithin(String iri) {
        EventType type = typesByTerm.get(iri);
        return type == null
                ? List.of()
                : subtypes(type).stream()
                        .flatMap(subtype -> subtype.lineage().stream())
                        .distinct()
                        .toList();
    }
}

package org.ontobus.manet.coding.layouts;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.vocabulary.XSD;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** The ontology's types, properties, datatypes and other IRIs, each in a sorted list whose positions go on the air. */
public final class Vocabulary {
    private static final List<Property> BUILT_IN = List.of(Property.VALUE, Property.TYPE, Property.NIL);
    private static final String XSD =
            "anyURI base64Binary boolean byte date dateTime dateTimeStamp decimal double duration"
                    + " float gDay gMonth gMonthDay gYear gYearMonth hexBinary int integer language long Name NCName"
                    + " negativeInteger NMTOKEN nonNegativeInteger nonPositiveInteger normalizedString positiveInteger short"
                    + " string time token unsignedByte unsignedInt unsignedLong unsignedShort";

    public static final List<Datatype> DATATYPES = Stream.concat(
                    Stream.of(Datatype.UNTYPED, Datatype.NODE, Datatype.LINK, Datatype.NIL, Datatype.tagged("")),
                    Arrays.stream(XSD.split(" ")).map(name -> Datatype.of(Names.XSD_TYPES + name)))
            .toList();

    private final TypeSystem system;
    private final List<String> types;
    private final List<String> properties;
    private final List<String> terms;

    public Vocabulary(Ontology ontology) {
        system = ontology.typeSystem();
        types = sorted(system.types().stream().map(EventType::iri));
        properties = sorted(Stream.concat(
                Stream.concat(system.properties().stream(), BUILT_IN.stream()).map(Property::iri),
                Stream.of(Provenance.DERIVED_FROM)));
        Stream<String> named = Stream.of(
                        system.propertyIris().stream(),
                        system.types().stream().flatMap(type -> type.terms().stream()),
                        ontology.statements().all().stream()
                                .flatMap(statement -> Stream.of(statement.subject(), statement.object()))
                                .filter(Node::isURI)
                                .map(Node::getURI))
                .flatMap(iris -> iris);
        terms = sorted(named.flatMap(iri -> Stream.of(iri, Names.stemOf(iri))).filter(iri -> !iri.isEmpty()));
    }

    static List<String> sorted(Stream<String> texts) {
        return texts.distinct().sorted().toList();
    }

    public List<String> types() {
        return types;
    }

    public List<String> properties() {
        return properties;
    }

    /** Every IRI that the schemas mention, and its namespace. */
    public List<String> terms() {
        return terms;
    }

    public Property property(String iri) {
        return system.hasProperty(iri)
                ? system.property(iri)
                : BUILT_IN.stream()
                        .filter(each -> each.iri().equals(iri))
                        .findFirst()
                        .orElseGet(() -> system.property(iri));
    }
}

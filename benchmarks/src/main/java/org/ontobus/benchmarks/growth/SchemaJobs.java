package org.ontobus.benchmarks.growth;

import static org.ontobus.benchmarks.growth.Job.each;
import static org.ontobus.benchmarks.growth.Job.expect;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ontobus.ontology.EventReader;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.evolution.OntologyDiff;
import org.ontobus.ontology.syntax.SchemaFile;

/** Schemas that grow. */
final class SchemaJobs {
    private static final int TYPES = 100;
    private static final String ELEMENT =
            "<xs:element name='Type§'><xs:complexType><xs:sequence><xs:element name='name' type='xs:string'/><xs:element name='value§' type='xs:int'/></xs:sequence></xs:complexType></xs:element>";
    private static final String CLASS =
            ":Type§ a owl:Class ; rdfs:subClassOf ob:BaseEvent . :value§ rdfs:domain :Type§ ; rdfs:range xsd:int . ";
    private static final String SHARED =
            ":Shared a owl:Class ; rdfs:subClassOf ob:BaseEvent . :amount rdfs:domain :Shared . ";
    private static final String MAPPING = "[] a ob:Mapping ; ob:from :Type§ ; ob:to :Shared ; :amount 'value§ * 2' . ";

    private SchemaJobs() {}

    static List<Job> all() {
        return List.of(
                loading("an XSD of n types", n -> List.of(types(n))),
                loading(
                        "n XSD files",
                        n -> IntStream.range(0, n)
                                .mapToObj(i -> new SchemaFile(
                                        i + ".xsd",
                                        Catalogue.xsd(ELEMENT.replace("§", "" + i))
                                                .text()
                                                .replace(Catalogue.NAMESPACE, Catalogue.NAMESPACE + i)))
                                .toList()),
                loading(
                        "a type of n elements",
                        n -> List.of(Catalogue.xsd("<xs:element name='Wide'><xs:complexType><xs:sequence>"
                                + each(n, "<xs:element name='value§' type='xs:int' minOccurs='0'/>", "")
                                + "</xs:sequence></xs:complexType></xs:element>"))),
                loading("n classes", n -> List.of(Catalogue.turtle(each(n, CLASS, "\n")))),
                loading(
                        "n classes with shapes",
                        n -> List.of(Catalogue.turtle(each(
                                n,
                                CLASS
                                        + "[] a sh:NodeShape ; sh:targetClass :Type§ ; sh:property [ sh:path :value§ ; sh:maxCount 1 ] .",
                                "\n")))),
                loading("n types with mappings", n -> List.of(types(n), mappings(n))),
                new Job("Compare two ontologies of n types", TYPES, n -> {
                    Ontology before = Catalogue.compile(types(n));
                    Ontology after = Catalogue.compile(types(n + 1));
                    return () -> new OntologyDiff(before, after).changes();
                }),
                new Job("Read an event of each of n mapped types", TYPES, n -> {
                    EventReader reader = new EventReader(Catalogue.compile(types(n), mappings(n)));
                    List<String> documents = each(
                                    n,
                                    "<Type§ xmlns='" + Catalogue.NAMESPACE
                                            + "'><name>a</name><value§>1</value§></Type§>",
                                    "\n")
                            .lines()
                            .toList();
                    return () -> documents.forEach(
                            document -> expect(2, reader.read(document).events().size()));
                }));
    }

    private static Job loading(String what, IntFunction<List<SchemaFile>> files) {
        return new Job("Load " + what, TYPES, n -> new Schemas(files.apply(n))::compile);
    }

    private static SchemaFile types(int count) {
        return Catalogue.xsd(each(count, ELEMENT, "\n"));
    }

    private static SchemaFile mappings(int count) {
        return Catalogue.turtle(SHARED + each(count, MAPPING, "\n"));
    }
}

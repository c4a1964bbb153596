package org.ontobus.cli.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The fault test's types, as the nodes are given them and as the test itself knows them. Safe for any thread. */
final class Types {
    static final String FROM_XML = "Sample";

    private static final String PREFIXES = """
            @prefix f: <urn:faults#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
            @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
            """;
    private static final String TURTLE = PREFIXES + """
            f:Signal a owl:Class . f:Reading rdfs:subClassOf f:Signal . f:Alarm rdfs:subClassOf f:Signal .
            f:Flood rdfs:subClassOf f:Reading, f:Alarm . <urn:samples#Sample> rdfs:subClassOf f:Reading .
            f:level owl:equivalentProperty <urn:samples#level> . f:site owl:equivalentProperty <urn:samples#site> .
            f:note owl:equivalentProperty <urn:samples#note> .
            f:level rdfs:domain f:Signal ; rdfs:range <http://www.w3.org/2001/XMLSchema#integer> .
            f:site rdfs:domain f:Signal . f:note rdfs:domain f:Signal .
            """;
    private static final String SAMPLE = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:samples" elementFormDefault="qualified">
              <xs:element name="Sample"><xs:complexType><xs:sequence>
                <xs:element name="level" type="xs:integer"/>
                <xs:element name="site" type="xs:string"/>
                <xs:element name="note" type="xs:string"/>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>
            """;

    private final Map<String, List<String>> parents = new ConcurrentHashMap<>(Map.of(
            "Signal", List.of(),
            "Reading", List.of("Signal"),
            "Alarm", List.of("Signal"),
            "Flood", List.of("Reading", "Alarm"),
            "Sample", List.of("Reading")));
    private final List<String> names = new CopyOnWriteArrayList<>(new TreeSet<>(parents.keySet()));

    private final Set<String> given = Set.copyOf(names);

    static void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("signals.ttl"), TURTLE);
        Files.writeString(folder.resolve("sample.xsd"), SAMPLE);
    }

    static String declaration(String name, String parent) {
        return PREFIXES + "f:" + name + " rdfs:subClassOf f:" + parent + " .";
    }

    void add(String name, String parent) {
        parents.put(name, List.of(parent));
        names.add(name);
    }

    /** The latest last. It only grows. */
    List<String> names() {
        return names;
    }

    /** Whether a node may lack it, so that its events may have to wait. */
    boolean isAdded(String type) {
        return !given.contains(type);
    }

    boolean isA(String type, String ancestor) {
        return type.equals(ancestor) || parents.get(type).stream().anyMatch(parent -> isA(parent, ancestor));
    }
}

package org.ontobus.ontology.writing;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Subject;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.syntax.Names;

/** Writes RDF/XML, one description for each node. */
public final class RdfXmlWriter {
    /** RDF/XML takes these as its own syntax. */
    private static final Set<String> RESERVED = Set.of(
            "RDF",
            "Description",
            "ID",
            "about",
            "parseType",
            "resource",
            "nodeID",
            "datatype",
            "li",
            "bagID",
            "aboutEach",
            "aboutEachPrefix");

    private final StringBuilder body = new StringBuilder(512);
    private final Map<String, String> prefixes = new LinkedHashMap<>(Map.of(Names.RDF_SYNTAX, "rdf"));

    private RdfXmlWriter() {}

    /** Throws a {@link RefusedException} if a property's IRI does not end in an XML name, which only an RDF source can cause. */
    public static String write(Event event) {
        RdfXmlWriter writer = new RdfXmlWriter();
        for (Subject subject : Subject.all(event)) {
            Escapes.attribute("rdf:about", subject.iri(), writer.body.append("  <rdf:Description"))
                    .append(">\n");
            if (subject.iri().equals(event.id())) {
                Escapes.attribute("rdf:resource", event.type().iri(), writer.body.append("    <rdf:type"))
                        .append("/>\n");
            }
            subject.forEachStatement(writer::statement);
            writer.body.append("  </rdf:Description>\n");
        }
        StringBuilder out = new StringBuilder("<rdf:RDF");
        writer.prefixes.forEach((namespace, prefix) -> Escapes.attribute("xmlns:" + prefix, namespace, out));
        return out.append(">\n").append(writer.body).append("</rdf:RDF>\n").toString();
    }

    private void statement(Field field, @Nullable String object) {
        String name = qualifiedName(field.property().iri());
        body.append("    <").append(name);
        Datatype datatype = field.datatype();
        if (object != null) {
            Escapes.attribute("rdf:resource", object, body).append("/>\n");
            return;
        } else if (!datatype.language().isEmpty()) {
            Escapes.attribute("xml:lang", datatype.language(), body);
        } else if (!datatype.isPlain()) {
            Escapes.attribute("rdf:datatype", datatype.iri(), body);
        }
        Escapes.xml(field.lexical(), false, body.append('>'))
                .append("</")
                .append(name)
                .append(">\n");
    }

    private String qualifiedName(String iri) {
        int split = Names.stemOf(iri).length();
        while (split < iri.length() && !Names.isName(iri.substring(split))) {
            split++;
        }
        String namespace = iri.substring(0, split);
        String local = iri.substring(split);
        if (local.isEmpty() || (namespace.equals(Names.RDF_SYNTAX) && RESERVED.contains(local))) {
            throw new RefusedException(Problem.of(Code.UNSUPPORTED, "RDF/XML has no way to write this property")
                    .withFound(iri));
        }
        int next = prefixes.size();
        return prefixes.computeIfAbsent(namespace, unused -> "ns" + next) + ":" + local;
    }
}

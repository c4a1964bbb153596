package org.ontobus.ontology.sparql;

import java.io.ByteArrayOutputStream;
import java.util.List;
import org.apache.jena.graph.Graph;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.RDFWriter;
import org.apache.jena.riot.RIOT;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.exec.RowSetStream;
import org.apache.jena.sparql.resultset.ResultsWriter;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** Writes graphs and tables of solutions by media type. The first of each list is the usual one. */
public final class RdfOutput {
    public static final List<String> GRAPHS = List.of(
            "text/turtle", "application/ld+json", "application/rdf+xml", "application/n-triples", "application/json");
    public static final List<String> TABLES = List.of(
            "application/sparql-results+json",
            "application/sparql-results+xml",
            "text/csv",
            "text/tab-separated-values",
            "application/json");

    private RdfOutput() {}

    /** Throws a {@link RefusedException} if this syntax has no way to write it. */
    public static byte[] graph(Graph graph, String mediaType) {
        RDFFormat format = switch (mediaType) {
            case "text/turtle" -> RDFFormat.TURTLE_PRETTY;
            case "application/rdf+xml" -> RDFFormat.RDFXML_PLAIN;
            case "application/n-triples" -> RDFFormat.NTRIPLES;
            default -> RDFFormat.JSONLD11;
        };
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            // The older form of prefixes is the one that every reader knows.
            RDFWriter.source(graph)
                    .format(format)
                    .set(RIOT.symTurtleDirectiveStyle, "at")
                    .output(out);
        } catch (JenaException | StackOverflowError e) {
            throw new RefusedException(
                    Code.UNSUPPORTED,
                    "this graph cannot be written as " + mediaType + "; ask for application/n-triples");
        }
        return out.toByteArray();
    }

    static byte[] table(List<Var> columns, List<Binding> rows, String mediaType) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writer(mediaType).write(out, RowSetStream.create(columns, rows.iterator()));
        return out.toByteArray();
    }

    static byte[] truth(boolean value, String mediaType) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writer(mediaType).write(out, value);
        return out.toByteArray();
    }

    private static ResultsWriter writer(String mediaType) {
        return ResultsWriter.create()
                .lang(
                        switch (mediaType) {
                            case "application/sparql-results+xml" -> ResultSetLang.RS_XML;
                            case "text/csv" -> ResultSetLang.RS_CSV;
                            case "text/tab-separated-values" -> ResultSetLang.RS_TSV;
                            default -> ResultSetLang.RS_JSON;
                        })
                .build();
    }
}

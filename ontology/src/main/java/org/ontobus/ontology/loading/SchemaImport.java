package org.ontobus.ontology.loading;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.sources.Form;
import org.ontobus.ontology.sources.ShapeWriter;
import org.ontobus.ontology.sources.SourceSchema;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.types.Definitions;

/** Prints XSD files as Turtle. */
public final class SchemaImport {
    private SchemaImport() {}

    /** That of the XSDs among files which have loaded together. It is empty if they declare no type. */
    public static String turtleOfXsds(List<SchemaFile> files) {
        try {
            return turtle(
                    files.stream()
                            .filter(file -> Outline.of(file).kind() == Outline.Kind.XSD)
                            .toList(),
                    new Report());
        } catch (RefusedException noType) {
            return "";
        }
    }

    public static String turtle(List<SchemaFile> files, Report report) {
        List<Outline> outlines = files.stream().map(Outline::of).toList();
        for (Outline outline : outlines) {
            if (outline.kind() != Outline.Kind.XSD) {
                report.error(Problem.of(Code.BAD_SCHEMA, "the file is no XSD, and only those are imported")
                        .in(outline.file().name()));
            }
        }
        report.refuseOnErrors();
        XsdFiles xsds = new XsdFiles(outlines, report);
        Map<String, SourceSchema.Root> roots = new LinkedHashMap<>();
        List<Form> forms = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Outline outline : xsds.roots()) {
            SourceSchema schema = XsdImport.read(xsds.compile(outline));
            // People look for the schema's own elements first.
            schema.roots().stream()
                    .sorted(Comparator.comparing(
                            root -> !root.element().name().namespace().equals(outline.namespace())))
                    .forEach(root -> roots.putIfAbsent(root.element().name().iri(), root));
            forms.addAll(schema.forms());
            names.add(outline.file().name().substring(outline.file().name().lastIndexOf('/') + 1));
        }
        if (roots.isEmpty()) {
            throw new RefusedException(Problem.of(
                            Code.BAD_SCHEMA,
                            "no global element has a complex type, so there is no type to import; name the schema that declares the documents' root")
                    .in(files.isEmpty() ? "" : files.get(0).name()));
        }
        Definitions declared = new Definitions();
        xsds.addPrefixes(declared);
        return "# Imported from " + Problem.printable(String.join(", ", names))
                + ", to be edited and loaded in its place.\n"
                + ShapeWriter.write(new SourceSchema(List.copyOf(roots.values()), forms), declared.prefixes);
    }
}

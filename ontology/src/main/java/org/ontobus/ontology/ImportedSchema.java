package org.ontobus.ontology;

import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.loading.SchemaImport;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Report;

/**
 * XSD files, restated as OWL classes and properties with SHACL shapes. Loaded in their place, it reads and validates
 * documents as they do.
 *
 * @param turtle the same text wherever and whenever the same files are imported
 * @param warnings what was irregular in the XSD files
 */
@ApiStatus.Internal
public record ImportedSchema(String turtle, List<Problem> warnings) {
    /** Throws a {@link RefusedException} with the file, line and reason, if a file is wrong or no XSD. */
    public static ImportedSchema of(Schemas xsds) {
        Report report = new Report();
        String turtle = Schemas.withinStack(() -> SchemaImport.turtle(xsds.files(), report));
        return new ImportedSchema(turtle, report.warnings());
    }
}

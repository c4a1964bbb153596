package org.ontobus.broker.evolution;

import java.util.List;
import org.ontobus.ontology.Schemas;
import org.ontobus.ontology.syntax.SchemaFile;

/**
 * A change that someone asks for.
 *
 * @param files each takes the place of its earlier version, or else is added
 * @param remove the names of files to take away; the end of a name will do, if only one file has it
 * @param exact whether all other files are taken away
 * @param owner who asks, and owns what is new; empty for nobody
 * @param force whether to make it even if it breaks something
 * @param anyOwner whether to make it even if it changes what others own
 * @param events documents to try it on, in a review
 */
public record Push(
        List<SchemaFile> files,
        List<String> remove,
        boolean exact,
        String owner,
        boolean force,
        boolean anyOwner,
        List<Document> events) {
    /** A document as a publisher would send it, and a name to report it under. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Document(String name, byte[] body) {}

    /** Adds the files, unless that breaks something. */
    public static Push of(Schemas schemas, String owner) {
        return new Push(schemas.files(), List.of(), false, owner, false, false, List.of());
    }

    public Push forced() {
        return new Push(files, remove, exact, owner, true, anyOwner, events);
    }
}

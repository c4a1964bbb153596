package org.ontobus.broker.evolution;

import java.util.List;
import org.ontobus.ontology.evolution.Change;
import org.ontobus.ontology.problems.Problem;

/**
 * What a change does, or would do.
 *
 * @param applied whether it was made
 * @param revision the node's revision now
 * @param ontology the version of the ontology with the change
 * @param files the files that it adds, replaces or removes
 * @param changes what differs in the types
 * @param broken what it breaks of the things in use
 * @param events what it does to the documents that came with it
 * @param warnings what is irregular in the schemas, and was not before
 * @param refusals why it was not made, or would not be
 */
public record Review(
        boolean applied,
        int revision,
        String ontology,
        List<FileChange> files,
        List<Change> changes,
        List<Breakage> broken,
        List<Trial> events,
        List<Problem> warnings,
        List<Problem> refusals) {
    /**
     * One file's part in a change.
     *
     * @param name its name, or empty if files are only removed
     * @param replaces the names of the files that go
     */
    public record FileChange(String name, List<String> replaces) {}

    /**
     * What a change does to one document.
     *
     * @param name the document's name
     * @param refusedBefore why it is refused without the change, if it is
     * @param refusedAfter why it is refused with it, if it is
     * @param removed the statements that its events lose, as N-Triples; or, if only their JSON-LD differs, the old form
     * @param added those that they gain, or the new form
     * @param lost the subscriptions that no longer get it
     * @param gained those that now do
     */
    public record Trial(
            String name,
            List<Problem> refusedBefore,
            List<Problem> refusedAfter,
            List<String> removed,
            List<String> added,
            List<String> lost,
            List<String> gained) {}

    public boolean breaking() {
        return !broken.isEmpty() || changes.stream().anyMatch(Change::breaking);
    }
}

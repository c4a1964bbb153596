package org.ontobus.ontology.mapping;

import java.util.List;

/**
 * What one mapping did with one event.
 *
 * @param source the event's identity
 * @param mapping the file and line that declare the mapping
 * @param target the name of the type that it makes
 * @param made how many events it made
 * @param vetoes the first few {@code ob:when}s that said no, to the event or to a part of it
 */
public record MappingNote(String source, String mapping, String target, int made, List<Veto> vetoes) {
    static final int MAX_VETOES = 20;

    /**
     * An {@code ob:when} that did not hold.
     *
     * @param when its XPath
     * @param statedAt its file and line
     * @param item the path of what it was asked about; empty for the event itself
     */
    public record Veto(String when, String statedAt, String item) {}
}

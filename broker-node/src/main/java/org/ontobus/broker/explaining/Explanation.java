package org.ontobus.broker.explaining;

import java.util.List;
import org.ontobus.ontology.mapping.MappingNote;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.subscription.explaining.Check;

/** The answer to a {@link Question}: the subscription as it was understood, and each document's way to it. */
public record Explanation(Subject subscription, List<Document> documents) {
    /** The subscription. Its name is empty unless it is a live one. */
    public record Subject(
            String name, String type, String channel, String selector, boolean indexed, List<String> warnings) {}

    /**
     * One document.
     *
     * @param matches whether the index gives any of its events to the subscription
     * @param mediaType the syntax that it was read as; empty if it was refused
     * @param refusal why it was refused, or else empty
     * @param warnings what was irregular, but kept
     * @param events its events, each followed by those that were mapped from it
     * @param omitted how many more events it has than are explained
     */
    public record Document(
            boolean matches,
            String mediaType,
            List<Problem> refusal,
            List<Problem> warnings,
            List<Passage> events,
            int omitted) {}

    /**
     * One event's way.
     *
     * @param number its place among the document's events, from 1
     * @param id its identity
     * @param type the name of its type
     * @param sourceType the IRI of the type that its source named
     * @param mappedFrom the number of the event that it was mapped from, or 0
     * @param supertypes what its type is a subtype of
     * @param qualifiesAs the further types that this one event has, such as defined classes
     * @param mappings what the mappings did with it
     * @param filter how the filter fared on it
     * @param obstacles what would keep it from the subscriber even though it matches
     */
    public record Passage(
            int number,
            String id,
            String type,
            String sourceType,
            int mappedFrom,
            List<String> supertypes,
            List<String> qualifiesAs,
            List<MappingNote> mappings,
            Check filter,
            List<String> obstacles) {}
}

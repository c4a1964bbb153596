package org.ontobus.broker.evolution;

/**
 * A request for the JSON Schema of what a type's subscribers get.
 *
 * @param type the type's name
 */
public record Export(String type) {
    /** The schema is text, so that a client can save it just as it would be written offline. */
    public record Result(String jsonSchema) {}
}

package org.ontobus.broker.explaining;

import java.util.List;
import java.util.Map;

/**
 * Asks how some documents would fare with one subscription.
 *
 * @param subscription a live subscription's name; or empty, and then the next three say what is wanted
 * @param type the type; empty for all
 * @param channel the channel pattern, or empty
 * @param selector the JMS selector, or empty
 * @param topic where the documents would be published; empty for {@code events}
 * @param contentType their {@code ob_contentType}, or empty
 * @param publisher who would publish them; if it is empty, no advertisement is asked for
 * @param properties their messages' headers and properties: text, numbers and booleans
 * @param documents the bodies
 */
public record Question(
        String subscription,
        String type,
        String channel,
        String selector,
        String topic,
        String contentType,
        String publisher,
        Map<String, Object> properties,
        List<byte[]> documents) {
    public Question about(byte[] document) {
        return new Question(
                subscription, type, channel, selector, topic, contentType, publisher, properties, List.of(document));
    }
}

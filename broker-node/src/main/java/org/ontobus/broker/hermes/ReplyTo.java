package org.ontobus.broker.hermes;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JMS destination that a Hermes subscriber has named.
 *
 * @param address its name
 * @param topic whether it is a topic, and not a queue
 * @param temporary whether it ends with its connection
 */
public record ReplyTo(String address, boolean topic, boolean temporary) {
    private static final Pattern QUALIFIED = Pattern.compile("(?:(temp-)?(queue|topic)://)?(.*)", Pattern.DOTALL);

    /** From the form in which clients send the header, such as {@code queue://orders}. A bare name is a queue's. */
    public static ReplyTo parse(String header) {
        Matcher parts = QUALIFIED.matcher(header);
        return parts.matches()
                ? new ReplyTo(parts.group(3), "topic".equals(parts.group(2)), parts.group(1) != null)
                : new ReplyTo(header, false, false);
    }

    @Override
    public String toString() {
        return (temporary ? "temp-" : "") + (topic ? "topic://" : "queue://") + address;
    }
}

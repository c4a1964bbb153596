package org.ontobus.broker.status;

import java.util.List;
import org.ontobus.broker.access.User;

/** Looks at the messages on {@code ontobus.rejected}, and leaves them there. */
public interface Rejections {
    /**
     * One refused message.
     *
     * @param id what a {@link Resend} knows it by
     * @param time when it was sent, by its sender's clock; or empty
     * @param text its body, or the beginning of that; empty if it is no text
     * @param whole whether {@code text} is all of the body
     */
    record Rejection(
            String id,
            String time,
            String topic,
            String publisher,
            String code,
            String reason,
            String text,
            boolean whole) {}

    /** {@code count} is of all that the user may read. */
    record Excerpt(int count, List<Rejection> rejected) {}

    /** Of those that the user may read, the newest first. */
    Excerpt list(User user, int skip, int limit);
}

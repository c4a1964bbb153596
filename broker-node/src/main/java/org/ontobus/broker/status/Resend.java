package org.ontobus.broker.status;

import java.util.List;
import org.ontobus.ontology.problems.Problem;

/**
 * Which of the messages on {@code ontobus.rejected} to publish again.
 *
 * @param code only those that were refused with this code, unless it is empty
 * @param topic only those that were sent to this topic or one below it, unless it is empty
 * @param publisher only those of this publisher, unless it is empty
 * @param dryRun whether only to say what would happen
 * @param id only the one that {@link Rejections} lists with this id, unless it is empty
 */
public record Resend(String code, String topic, String publisher, boolean dryRun, String id) {
    public static final Resend ALL = new Resend("", "", "", false);

    public Resend(String code, String topic, String publisher, boolean dryRun) {
        this(code, topic, publisher, dryRun, "");
    }

    /**
     * What came of it.
     *
     * @param resent the messages that were accepted, or would be
     * @param refused those that are still refused, and stay on the queue
     */
    public record Outcome(int resent, List<Refused> refused) {}

    /** A message, by its {@code JMSMessageID}, and what is wrong with it now. */
    public record Refused(String id, String topic, String publisher, List<Problem> problems) {}

    public boolean selects(long itsId, String itsCode, String itsTopic, String itsPublisher) {
        return (id.isEmpty() || id.equals(Long.toString(itsId)))
                && (code.isEmpty() || code.equals(itsCode))
                && (topic.isEmpty() || (itsTopic + ".").startsWith(topic + "."))
                && (publisher.isEmpty() || publisher.equals(itsPublisher));
    }
}

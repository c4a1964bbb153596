package org.ontobus.broker.routing;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;

/** The names by which people know subscriptions. */
public final class QueueNames {
    /** A named JMS subscription's queue is called CLIENT.NAME, with the dots and backslashes in each escaped. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\([.\\\\])");

    /** A gateway's client id, which also starts the names of its queues. */
    private static final Pattern GATEWAY = Pattern.compile("(?:nonDurable\\.)?ontobus-gateway/([\\w-]{1,64})/");

    private QueueNames() {}

    /** The mesh that a gateway's client id, or one of its queues, is named for. Null for any other name. */
    public static @Nullable String meshOf(String name) {
        Matcher gateway = GATEWAY.matcher(name);
        return gateway.lookingAt() ? gateway.group(1) : null;
    }

    /**
     * The one of some queues' names that is meant: by itself, or by the name that its owner gave it, with or without the client's id.
     *
     * @param ifNone what to say if there is none
     */
    public static String find(String name, Set<String> queues, String ifNone) {
        if (queues.contains(name)) {
            return name;
        }
        List<String> found = queues.stream()
                .filter(each -> own(each).equals(name) || plain(each).equals(name))
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        List<String> names =
                found.isEmpty() ? queues.stream().map(QueueNames::own).toList() : found;
        Problem problem = Problem.of(
                        Code.UNKNOWN_NAME,
                        found.isEmpty() ? ifNone : "several clients have a subscription of this name")
                .withFound(name);
        throw new RefusedException(names.isEmpty() ? problem : problem.withAllowed(Spelling.nearest(name, names)));
    }

    /** Without escapes. */
    static String plain(String queue) {
        return queue.indexOf('\\') < 0 ? queue : ESCAPE.matcher(queue).replaceAll("$1");
    }

    /** The name that its owner gave it, or else its queue's. */
    static String own(String queue) {
        int start = 0;
        for (int i = 0;
                i < queue.length() && !queue.startsWith(Subscriptions.HERMES);
                i += queue.charAt(i) == '\\' ? 2 : 1) {
            start = queue.charAt(i) == '.' ? i + 1 : start;
        }
        return plain(queue.substring(start));
    }
}

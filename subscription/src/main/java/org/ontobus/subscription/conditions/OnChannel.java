package org.ontobus.subscription.conditions;

import java.util.List;
import java.util.function.LongConsumer;
import org.ontobus.ontology.events.Field;

/** The event's channel fits a pattern, in which {@code *} is one segment and {@code #} any number, even none. */
public record OnChannel(List<String> pattern) implements Condition {
    public static OnChannel of(String pattern) {
        return new OnChannel(segments(pattern));
    }

    @Override
    public boolean holds(Field at, Candidate candidate) {
        return admits(candidate.segments(), candidate::spend);
    }

    public boolean admits(String channel) {
        return admits(segments(channel), steps -> {});
    }

    private boolean admits(List<String> channel, LongConsumer spend) {
        return Glob.matches(
                pattern.size(),
                channel.size(),
                part -> pattern.get(part).equals("#"),
                (part, segment) ->
                        pattern.get(part).equals("*") || pattern.get(part).equals(channel.get(segment)),
                spend);
    }

    static List<String> segments(String dotted) {
        return dotted.isEmpty() ? List.of() : List.of(dotted.split("\\.", -1));
    }
}

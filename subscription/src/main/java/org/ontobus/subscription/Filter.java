package org.ontobus.subscription;

import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.index.Index;
import org.ontobus.subscription.sql.GivenOptions;

/**
 * What one subscriber wants, compiled against one ontology.
 *
 * @param type the type, with all its subtypes
 * @param channel the channels wanted; empty for all
 * @param selector its text as a JMS selector, which with the type and channel compiles to the same filter
 * @param condition what an event of the type must meet, its channel included
 * @param format the form in which to deliver it
 * @param options what it says about the lives of events
 * @param resolution what each name in the filter was taken to mean; storing it keeps that meaning under later schemas
 * @param warnings what is legal but probably not meant
 */
public record Filter(
        EventType type,
        String channel,
        String selector,
        @ApiStatus.Internal Condition condition,
        Format format,
        @ApiStatus.Internal Options options,
        @ApiStatus.Internal Map<String, List<String>> resolution,
        List<Problem> warnings) {
    /** The same, with these options in place of its own. */
    @ApiStatus.Internal
    public Filter with(Options others) {
        String text = others.addTo(GivenOptions.withoutLives(selector));
        return text.equals(selector)
                ? this
                : new Filter(type, channel, text, condition, format, others, resolution, warnings);
    }

    /** False if its condition has to be evaluated on every event of its type. */
    public boolean isIndexed() {
        return Index.narrows(condition);
    }
}

package org.ontobus.subscription;

import java.util.List;
import java.util.Map;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.types.EventType;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.index.Index;

/**
 * What one subscriber wants, compiled against one ontology.
 *
 * @param type the type, with all its subtypes
 * @param condition what else an event must meet
 * @param format the form in which to deliver it
 * @param resolution what each name in the filter was taken to mean; storing it keeps that meaning under later schemas
 * @param warnings what is legal but probably not meant
 */
public record Filter(
        EventType type,
        Condition condition,
        Format format,
        Map<String, List<String>> resolution,
        List<Problem> warnings) {
    /** False if its condition has to be evaluated on every event of its type. */
    public boolean isIndexed() {
        return Index.narrows(condition);
    }
}

package org.ontobus.broker.storage;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A subscription as it was understood when it was made: all that this node or another needs to match for it. Its
 * components are a stored format.
 *
 * @param owner the user who made it
 * @param typeIri the type that its topic named
 * @param channel its channel pattern, or empty
 * @param selector its selector, or empty
 * @param resolution what the selector's names meant
 * @param format the format that it gets
 * @param startsActive whether it first gets the active events
 * @param follows whether it also gets what ends an event that it got
 * @param dropsExpired whether it skips what has expired
 */
public record SubscriptionRecord(
        String owner,
        String typeIri,
        String channel,
        String selector,
        Map<String, List<String>> resolution,
        String format,
        boolean startsActive,
        boolean follows,
        boolean dropsExpired) {
    /** Most subscriptions resolve the same few names, and a copy for each would outweigh its place in the index. */
    private static final Map<Map<String, List<String>>, WeakReference<Map<String, List<String>>>> RESOLUTIONS =
            new WeakHashMap<>();

    public SubscriptionRecord {
        owner = owner.intern();
        typeIri = typeIri.intern();
        channel = channel.intern();
        format = format.intern();
        resolution = shared(resolution);
    }

    /** One with no options on the lives of events. */
    public SubscriptionRecord(
            String owner,
            String typeIri,
            String channel,
            String selector,
            Map<String, List<String>> resolution,
            String format) {
        this(owner, typeIri, channel, selector, resolution, format, false, false, false);
    }

    private static synchronized Map<String, List<String>> shared(Map<String, List<String>> resolution) {
        WeakReference<Map<String, List<String>>> known = RESOLUTIONS.get(resolution);
        Map<String, List<String>> shared = known == null ? null : known.get();
        if (shared == null) {
            shared = Map.copyOf(resolution);
            RESOLUTIONS.put(shared, new WeakReference<>(shared));
        }
        return shared;
    }
}

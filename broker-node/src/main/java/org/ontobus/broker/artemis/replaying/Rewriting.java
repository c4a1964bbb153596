package org.ontobus.broker.artemis.replaying;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import org.apache.activemq.artemis.core.persistence.StorageManager;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Disclosure;
import org.ontobus.broker.artemis.addressing.Target;
import org.ontobus.broker.artemis.delivering.Dispatch;
import org.ontobus.broker.artemis.delivering.Members;
import org.ontobus.broker.artemis.messages.Outgoing;
import org.ontobus.broker.artemis.messages.VitalsMark;
import org.ontobus.broker.lifecycle.Kept;
import org.ontobus.broker.lifecycle.Letter;
import org.ontobus.broker.lifecycle.Vitals;
import org.ontobus.broker.routing.Errors;
import org.ontobus.broker.routing.Member;
import org.ontobus.broker.routing.Routing;
import org.ontobus.broker.routing.Stamp;
import org.ontobus.broker.routing.Subscriptions;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.NormalForm;
import org.ontobus.ontology.events.Life;

/** Writes a {@link Kept} event once for each format that this node's subscriptions want it in, and delivers it. Safe for any thread. */
public final class Rewriting {
    final LongAdder replayed = new LongAdder();
    final LongAdder followed = new LongAdder();

    private final Subscriptions<Target> subscriptions;
    private final Outgoing outgoing;
    private final Dispatch dispatch;
    private final StorageManager storage;
    private final Routing routing;

    /** Why a subscription gets an event, and the property that says so. */
    enum Reason {
        MATCHED(null),
        REPLAYED("ob_replayed"),
        FOLLOWED(Outgoing.FOLLOWED);

        private final @Nullable String property;

        Reason(@Nullable String property) {
            this.property = property;
        }
    }

    /** {@code body} is null for the very one that was published. */
    public record Written(String mediaType, @Nullable String body) {}

    Rewriting(Subscriptions<Target> subscriptions, StorageManager storage, Dispatch dispatch, Routing routing) {
        this.routing = routing;
        this.subscriptions = subscriptions;
        this.storage = storage;
        this.outgoing = new Outgoing(storage);
        this.dispatch = dispatch;
    }

    /**
     * An ending that has come without its content, since its node did not yet know of a follower here, is given as a {@link Notice}.
     *
     * @param ended the identities for that to name
     */
    void deliver(
            Letter.Item item,
            Supplier<List<String>> ended,
            Map<Reason, Collection<Member<Target>>> receivers,
            Transaction transaction)
            throws Exception {
        Kept kept;
        try {
            kept = item.hasBody()
                    ? Kept.unpack(item.vitals(), item.body(), subscriptions.ontology())
                    : notice(item.vitals(), ended.get());
        } catch (RuntimeException unreadable) {
            receivers.values().forEach(members -> miss(members, unreadable));
            return;
        }
        Supplier<Disclosure> disclosure = () -> Disclosure.in(Replayer.properties(kept));
        for (Map.Entry<Reason, Collection<Member<Target>>> each : receivers.entrySet()) {
            Map<Optional<Format>, List<Member<Target>>> byFormat = each.getValue().stream()
                    .collect(Collectors.groupingBy(
                            member -> Optional.of(member.recipient().format(member.format(), disclosure))
                                    .filter(unused -> member.mesh() == null)));
            for (Map.Entry<Optional<Format>, List<Member<Target>>> lot : byFormat.entrySet()) {
                deliver(kept, item.vitals(), lot.getKey().orElse(null), each.getKey(), lot.getValue(), transaction);
            }
        }
    }

    /** Tells a follower that events which it has got are ended, and nothing of what has ended them. */
    void tell(Member<Target> member, Vitals ending, List<String> ended, Transaction transaction) throws Exception {
        Notice notice =
                Notice.of("", ending.cancellation(), ended, ending.publisher(), subscriptions.ontology(), routing);
        deliver(
                new Kept(notice.stamp(), outgoing.frozen(notice.source(), notice.stamp(), Notice.MEDIA_TYPE)),
                Vitals.of(notice.stamp(), Life.of(notice.stamp().event()), 0, 0),
                member.mesh() == null ? member.format() : null,
                Reason.FOLLOWED,
                List.of(member),
                transaction);
    }

    void endReplay(Member<Target> member, Transaction transaction) throws Exception {
        Queue queue = Members.queueOf(member);
        if (member.mesh() != null && queue != null) {
            dispatch.deliver(
                    List.of(member.queue()),
                    unused -> Outgoing.text("")
                            .setMessageID(storage.generateID())
                            .setAddress("events")
                            .setPriority((byte) 0)
                            .putBooleanProperty(Outgoing.REPLAY_END, true),
                    transaction,
                    false);
        }
    }

    /** {@code format} is null for gateways. */
    private void deliver(
            Kept kept,
            Vitals vitals,
            @Nullable Format format,
            Reason reason,
            List<Member<Target>> members,
            Transaction transaction)
            throws Exception {
        Written written;
        try {
            written = write(kept.stamp(), format);
        } catch (RuntimeException unwritable) {
            miss(members, unwritable);
            return;
        }
        dispatch.deliver(
                members.stream().map(Member::queue).toList(),
                to -> {
                    CoreMessage message = Outgoing.thawed(kept.message(), written.mediaType, written.body);
                    if (reason.property != null) {
                        message.putBooleanProperty(reason.property, true);
                    }
                    if (format == null) {
                        VitalsMark.prepare(message, vitals);
                    }
                    return outgoing.fresh(message, to);
                },
                transaction,
                false);
        members.forEach(Member::countMatch);
        if (reason != Reason.MATCHED) {
            (reason == Reason.REPLAYED ? replayed : followed).add(members.size());
        }
    }

    private Kept notice(Vitals ending, List<String> ended) {
        Notice notice = Notice.of(
                ending.id(), ending.cancellation(), ended, ending.publisher(), subscriptions.ontology(), routing);
        return new Kept(notice.stamp(), outgoing.frozen(notice.source(), notice.stamp(), Notice.MEDIA_TYPE));
    }

    public static Written write(Stamp stamp, @Nullable Format format) {
        if (format == null) {
            return new Written(NormalForm.MEDIA_TYPE, NormalForm.write(stamp.event()));
        }
        // The document of a mesh's event has stayed with its publisher.
        Format written = format == Format.ORIGINAL && stamp.mesh() != null ? Format.JSONLD : format;
        return written == Format.ORIGINAL
                ? new Written("", null)
                : new Written(written.mediaType(), written.write(stamp.event()));
    }

    private void miss(Collection<Member<Target>> members, RuntimeException cause) {
        members.forEach(
                member -> subscriptions.missedElsewhere(member.key(), Errors.of(String.valueOf(cause.getMessage()))));
    }
}

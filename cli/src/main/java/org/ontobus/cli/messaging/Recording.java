package org.ontobus.cli.messaging;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.correlation.authoring.replaying.Recorded;
import org.ontobus.correlation.authoring.replaying.Recorder;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/**
 * Records the original of each event that a subscriber prints. A message holds one format, so the originals may come by
 * a second subscription, in which publishers that send at once need not have the same order.
 */
final class Recording implements AutoCloseable {
    private static final Duration PATIENT = Duration.ofSeconds(10);
    private static final Duration BRIEF = Duration.ofMillis(5);
    private static final int MAX_HELD = 2_000;
    private static final long MAX_HELD_BYTES = 64 << 20;
    private static final List<String> IDENTIFYING = List.of("ob_id", "ob_typeIri", "JMSMessageID", "JMSTimestamp");

    private final Recorder recorder;
    private final boolean durable;
    private final InstantSource clock;
    private final Terminal terminal;
    private final Instant began;
    private final List<Held> held = new ArrayList<>();
    private Client.@Nullable Poll originals;
    private long heldBytes;
    private long paired;
    private boolean lacking;

    /** {@code since} is how many events had been paired when it came. */
    private record Held(List<Object> key, Client.Received message, long since) {}

    Recording(Path file, boolean durable, InstantSource clock, Terminal terminal) {
        this.recorder = Recorder.open(file);
        this.durable = durable;
        this.clock = clock;
        this.terminal = terminal;
        this.began = clock.instant();
        if (recorder.continues()) {
            terminal.err().println("adding to the recording " + Problem.printable(file.toString()));
        }
    }

    void takeOriginalsFrom(Client.Poll subscription) {
        originals = subscription;
    }

    void add(Client.Received event) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        Client.Received original = originals == null ? null : originalOf(event, originals);
        Client.Received kept = original == null ? event : original;
        Map<String, Object> properties = kept.properties();
        // A backlog comes all at once, which says nothing of when it reached the node.
        Instant arrival = durable
                        && properties.get("JMSTimestamp") instanceof Long sent
                        && sent > 0
                        && sent < began.toEpochMilli()
                ? Instant.ofEpochMilli(sent)
                : now;
        String topic = original == null && originals != null ? "events" : kept.topic();
        recorder.add(new Recorded(arrival, topic, properties, kept.body(), kept.isText()), durable);
        if (original != null) {
            original.acknowledge();
        }
    }

    @Override
    public void close() {
        recorder.close();
    }

    private Client.@Nullable Received originalOf(Client.Received event, Client.Poll subscription) {
        List<Object> key = key(event);
        Held found =
                held.stream().filter(each -> each.key.equals(key)).findFirst().orElse(null);
        while (found == null && held.size() < MAX_HELD && heldBytes < MAX_HELD_BYTES) {
            Client.Received next = subscription.next(lacking ? BRIEF : PATIENT);
            if (next == null) {
                break;
            }
            Held arrived = new Held(key(next), next, paired);
            held.add(arrived);
            heldBytes += next.body().length;
            found = arrived.key.equals(key) ? arrived : null;
        }
        if (found == null && !lacking) {
            terminal.warning(Problem.of(
                    Code.MISSING,
                    "events that came before the recording began have no original, and are recorded as printed"));
        }
        lacking = found == null;
        if (found == null) {
            return null;
        }
        release(found);
        paired++;
        // One that so many others have overtaken is of an event that the first subscription never had.
        while (!held.isEmpty() && paired - held.get(0).since > MAX_HELD / 2) {
            release(held.get(0)).acknowledge();
        }
        return found.message;
    }

    private Client.Received release(Held original) {
        held.remove(original);
        heldBytes -= original.message.body().length;
        return original.message;
    }

    private static List<Object> key(Client.Received message) {
        Map<String, Object> properties = message.properties();
        return IDENTIFYING.stream()
                .map(name -> properties.getOrDefault(name, ""))
                .toList();
    }
}

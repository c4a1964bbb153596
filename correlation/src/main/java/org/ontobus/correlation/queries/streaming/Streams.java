package org.ontobus.correlation.queries.streaming;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.language.Queries;
import org.ontobus.correlation.queries.placing.Chooser;
import org.ontobus.correlation.queries.placing.Relief;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Directory;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.ontology.problems.Limits;

/** One node's own stream, and its reading of the others. Used by one thread. */
public final class Streams {
    private static final int PROGRESS_MS = 250;
    private static final int REMINDER_MS = 2000;

    private final Company company;
    private final Directory directory;
    private final Audience audience;
    private final Chooser chooser;
    private final Relief relief;
    private final Wishes wishes;
    private final Log log;
    private final Server server;
    private final Map<UUID, Puller> pullers = new HashMap<>();
    private final Map<UUID, Note.Progress> progress = new HashMap<>();
    private Note.@Nullable Progress told;
    private long toldAt;

    /**
     * How a node's streams fare.
     *
     * @param backlog the events of its own that some node's queries have yet to get past
     * @param sent the copies of its own events that have left it
     * @param relayed the copies of others' events that it has passed on
     * @param relays the nodes that pass its stream on
     * @param providers for each stream that it gets by way of a third node, that node
     */
    public record Status(long backlog, long sent, long relayed, List<String> relays, Map<String, String> providers) {}

    /** What the streams work with. */
    public record Parts(
            Company company,
            Directory directory,
            Memory memory,
            Timeline timeline,
            Sighting.Opener opener,
            Limits limits) {}

    public Streams(Parts parts, Queries compiler, Audience audience, Chooser chooser, Relief relief) {
        company = parts.company;
        directory = parts.directory;
        this.audience = audience;
        this.chooser = chooser;
        this.relief = relief;
        wishes = new Wishes(company.self(), directory, compiler, parts.opener, parts.limits);
        directory.listen(wishes);
        log = new Log(parts.memory, parts.timeline);
        server = new Server(company, directory, wishes, log, relief);
    }

    public void follow(Queries compiler) {
        wishes.follow(compiler);
    }

    public boolean hasRoom() {
        return log.hasRoom();
    }

    public void append(long published, byte[] event) {
        log.append(published, event);
    }

    /** Passes over notes that are not about streams. */
    public void hear(UUID from, Note note) {
        if (note instanceof Note.Pull pull) {
            server.hear(from, pull);
        } else if (note instanceof Note.Progress far) {
            progress.put(from, far);
        } else if (note instanceof Note.Ping ping) {
            company.send(from, new Note.Pong(ping.source(), ping.sent()));
        } else if (note instanceof Note.Batch batch) {
            pullerOf(batch.source()).ifPresent(puller -> puller.hear(from, batch));
        } else if (note instanceof Note.Referral referral) {
            pullerOf(referral.source()).ifPresent(puller -> puller.hear(from, referral));
        } else if (note instanceof Note.Pong pong) {
            pullerOf(pong.source()).ifPresent(puller -> puller.hear(from, pong));
        }
    }

    /** Gives this node's queries a batch of its own events, and returns whether there are more. */
    public boolean readOwn() {
        long position = audience.position(company.self());
        if (audience.isEmpty() || position >= log.stretch.upTo) {
            return false;
        }
        SortedMap<Long, byte[]> events = new TreeMap<>();
        log.stretch.items.tailMap(position, false).entrySet().stream()
                .limit(Server.BATCH_EVENTS)
                .forEach(each -> events.put(each.getKey(), each.getValue().bytes));
        audience.take(
                company.self(),
                events,
                events.size() == Server.BATCH_EVENTS ? events.lastKey() : log.stretch.upTo,
                false);
        return audience.position(company.self()) < log.stretch.upTo;
    }

    public void step() {
        List<UUID> sources = audience.isEmpty() ? List.of() : company.reachable();
        pullers.keySet().retainAll(sources);
        server.copies.keySet().retainAll(sources);
        for (UUID source : sources) {
            pullers.computeIfAbsent(
                            source, unused -> new Puller(source, company, directory, audience, chooser, server.copies))
                    .step();
        }
        server.step();
        tellProgress();
        log.trim(directory.hosts().stream()
                .mapToLong(host -> host.equals(company.self())
                        ? audience.needs(host)
                        : cursorsOf(host).getOrDefault(company.self(), 0L))
                .min()
                .orElse(Long.MAX_VALUE));
    }

    /** Whether some other node is known to have more for this one. */
    public boolean isBehind() {
        return pullers.values().stream().anyMatch(puller -> puller.behind);
    }

    /** How far a node has said that it is. Nowhere, if that was said of other queries than it is known to have. */
    public Map<UUID, Long> cursorsOf(UUID host) {
        Note.Progress last = progress.get(host);
        return last == null || last.edition() != directory.edition(host) ? Map.of() : last.cursors();
    }

    public Status status() {
        Map<String, String> providers = new TreeMap<>();
        pullers.forEach((source, puller) -> {
            if (!puller.provider.equals(source)) {
                providers.put(company.nameOf(source), company.nameOf(puller.provider));
            }
        });
        return new Status(
                log.stretch.items.size(),
                server.sent,
                server.relayed,
                relief.relays().stream().map(company::nameOf).sorted().toList(),
                providers);
    }

    private Optional<Puller> pullerOf(UUID source) {
        return Optional.ofNullable(audience.isEmpty() ? null : pullers.get(source));
    }

    /** To all, since any may have to take over from there. */
    private void tellProgress() {
        long quiet = company.elapsed() - toldAt;
        if (!directory.hosts().contains(company.self()) || quiet < PROGRESS_MS) {
            return;
        }
        Note.Progress now = new Note.Progress(
                directory.edition(company.self()),
                Stream.concat(company.others().stream(), Stream.of(company.self()))
                        .collect(Collectors.toMap(node -> node, audience::needs)));
        if (!now.equals(told) || quiet >= REMINDER_MS) {
            company.reachable().forEach(node -> company.send(node, now));
            told = now;
            toldAt = company.elapsed();
        }
    }
}

package org.ontobus.manet.simulation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;

/** Who met whom and when, as it was recorded. Nodes are numbered in the order of their names, and time starts at its first line. */
public final class ContactTrace implements Topology {
    private final List<String> names;
    private final List<Contact> contacts;
    private final int[][] neighbours;
    private final PriorityQueue<Contact> current = new PriorityQueue<>(Comparator.comparingLong(Contact::untilMicros));
    private int begun;
    private long nowMicros = Long.MAX_VALUE;

    /** Two nodes in range of each other, from one moment until just before another. Those of one pair never touch. */
    public record Contact(int one, int other, long fromMicros, long untilMicros) {}

    ContactTrace(List<String> names, List<Contact> contacts) {
        this.names = List.copyOf(names);
        this.contacts = contacts.stream()
                .sorted(Comparator.comparingLong(Contact::fromMicros)
                        .thenComparingInt(Contact::one)
                        .thenComparingInt(Contact::other))
                .toList();
        neighbours = new int[names.size()][];
    }

    /** Reads either form of {@link #parse}. Throws a {@link RefusedException} that names the file and the line. */
    public static ContactTrace read(Path file) {
        try {
            return parse(Text.decode(Files.readAllBytes(file), null, warning -> {}));
        } catch (IOException e) {
            throw new RefusedException(Problem.of(Code.UNREADABLE, "cannot be read: " + Folders.reason(e))
                    .in(file.toString()));
        } catch (RefusedException e) {
            throw e.map(problem -> problem.in(file.toString()));
        }
    }

    /** Reads lines of {@code seconds CONN a b up|down}, or of {@code seconds a b} for each 20 s of contact. */
    public static ContactTrace parse(String text) {
        return TraceReader.read(TraceLine.all(text));
    }

    public List<String> names() {
        return names;
    }

    /** By their beginning. */
    public List<Contact> contacts() {
        return contacts;
    }

    /** Until the last contact ends. */
    public Duration duration() {
        return Duration.of(
                contacts.stream().mapToLong(Contact::untilMicros).max().orElse(0), ChronoUnit.MICROS);
    }

    @Override
    public int nodes() {
        return names.size();
    }

    /** It may be asked for an earlier time, as by a second run, and then starts over. */
    @Override
    public int[] inRange(int node, long atMicros) {
        if (atMicros < nowMicros) {
            Arrays.fill(neighbours, new int[0]);
            current.clear();
            begun = 0;
        }
        nowMicros = atMicros;
        while (!current.isEmpty() && current.element().untilMicros <= atMicros) {
            toggle(current.remove());
        }
        for (; begun < contacts.size() && contacts.get(begun).fromMicros <= atMicros; begun++) {
            if (contacts.get(begun).untilMicros > atMicros) {
                current.add(contacts.get(begun));
                toggle(contacts.get(begun));
            }
        }
        return neighbours[node];
    }

    private void toggle(Contact contact) {
        neighbours[contact.one] = toggled(neighbours[contact.one], contact.other);
        neighbours[contact.other] = toggled(neighbours[contact.other], contact.one);
    }

    private static int[] toggled(int[] nodes, int node) {
        BitSet set = new BitSet();
        IntStream.of(nodes).forEach(set::set);
        set.flip(node);
        return set.stream().toArray();
    }
}

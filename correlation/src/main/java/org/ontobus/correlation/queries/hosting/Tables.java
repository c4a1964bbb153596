package org.ontobus.correlation.queries.hosting;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.queries.keeping.Memory;
import org.ontobus.correlation.queries.tables.Table;
import org.ontobus.correlation.queries.talking.Company;
import org.ontobus.correlation.queries.talking.Note;
import org.ontobus.correlation.queries.talking.Timeline;
import org.ontobus.correlation.queries.values.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Footprint;
import org.ontobus.ontology.problems.RefusedException;

/** The reference tables. Every node keeps each, and takes a later version from whoever says that it has one. */
final class Tables {
    private static final String TABLES = "table/";
    private static final long MOST_BYTES = Footprint.ofStore(128 << 20);
    private static final int REMINDER_MS = 2000;
    private static final int PATIENCE_MS = 30_000;
    private static final Table REMOVED = new Table(List.of(), List.of(), List.of());

    /** Whether any has changed since this was last cleared. */
    boolean changed;

    private final Company company;
    private final Memory memory;
    private final Timeline timeline;
    private Map<String, Table> tables = Map.of();
    private final Map<String, Long> versions = new HashMap<>();
    private final Map<UUID, Map<String, Long>> elsewhere = new HashMap<>();
    private final Map<String, Long> askedAt = new HashMap<>();
    private final List<Spreading> spreading = new ArrayList<>();
    private long toldAt;

    private record Spreading(String name, long version, long began, Runnable done) {}

    Tables(Company company, Memory memory, Timeline timeline) {
        this.company = company;
        this.memory = memory;
        this.timeline = timeline;
        memory.under(TABLES).values().forEach(stored -> hold(Values.read(stored, Note.TableCopy.class)));
    }

    Map<String, Table> all() {
        return tables;
    }

    /** Loads, replaces or with null removes a table. It is done once the reachable nodes have that too. */
    void put(String name, @Nullable Table table, Runnable done) {
        Note.TableCopy copy = new Note.TableCopy(name, timeline.next(), Objects.requireNonNullElse(table, REMOVED));
        byte[] stored = Values.bytes(copy);
        long others = memory.under(TABLES).entrySet().stream()
                .filter(each -> !each.getKey().equals(TABLES + name))
                .mapToLong(each -> each.getValue().length)
                .sum();
        if (table != null && others + stored.length > MOST_BYTES) {
            throw new RefusedException(
                    Code.TOO_LARGE, "the tables may have at most " + (MOST_BYTES >> 20) + " MiB between them");
        }
        store(copy, stored);
        spreading.add(new Spreading(name, copy.version(), company.elapsed(), done));
    }

    /** Passes over notes that are not about tables. */
    void hear(UUID from, Note note) {
        if (note instanceof Note.Shelved shelved) {
            elsewhere.put(from, shelved.versions());
            shelved.versions().forEach((name, version) -> askIfLater(from, name, version));
        } else if (note instanceof Note.TableWanted wanted && versions.containsKey(wanted.name())) {
            company.send(from, Values.read(requireNonNull(memory.get(TABLES + wanted.name())), Note.TableCopy.class));
        } else if (note instanceof Note.TableCopy copy && copy.version() > versions.getOrDefault(copy.name(), 0L)) {
            askedAt.remove(copy.name());
            store(copy, Values.bytes(copy));
        }
    }

    void step() {
        if (!versions.isEmpty() && company.elapsed() - toldAt >= REMINDER_MS) {
            tell();
        }
        spreading.removeIf(each -> {
            boolean over = company.elapsed() - each.began >= PATIENCE_MS
                    || company.reachable().stream()
                            .allMatch(node ->
                                    elsewhere.getOrDefault(node, Map.of()).getOrDefault(each.name, 0L) >= each.version);
            if (over) {
                company.whenCovered(each.done);
            }
            return over;
        });
    }

    private void askIfLater(UUID holder, String name, long version) {
        Long asked = askedAt.get(name);
        if (version > versions.getOrDefault(name, 0L)
                && (asked == null || company.elapsed() - asked >= 2L * REMINDER_MS)) {
            askedAt.put(name, company.elapsed());
            company.send(holder, new Note.TableWanted(name));
        }
    }

    private void store(Note.TableCopy copy, byte[] stored) {
        memory.put(TABLES + copy.name(), stored);
        hold(copy);
        changed = true;
        tell();
    }

    private void hold(Note.TableCopy copy) {
        timeline.observe(copy.version());
        versions.put(copy.name(), copy.version());
        Map<String, Table> next = new TreeMap<>(tables);
        next.compute(copy.name(), (unused, before) -> copy.table().columns().isEmpty() ? null : copy.table());
        tables = Collections.unmodifiableMap(next);
    }

    private void tell() {
        toldAt = company.elapsed();
        Note.Shelved note = new Note.Shelved(Map.copyOf(versions));
        company.reachable().forEach(node -> company.send(node, note));
    }
}

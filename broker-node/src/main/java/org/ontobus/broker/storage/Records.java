package org.ontobus.broker.storage;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Digest;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;

/**
 * Records of one kind and of any size, as JSON in the journal.
 *
 * <pre>
 * map KIND        key               {"format":1,"record":{...}}     a short record
 * map KIND        key               DIGEST COUNT                    a long one, whose JSON is in
 * map KIND.parts  key DIGEST INDEX  up to 32,000 characters         these parts
 * </pre>
 *
 * Parts are written before the entry that names them, so a crash leaves either the old record or the new.
 */
final class Records<T> {
    private static final int PART_CHARS = 32_000;
    private static final Pattern START = Pattern.compile("\\{\"format\":(\\d{1,18})");

    /** ASCII can be cut anywhere. */
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Journal journal;
    private final String map;
    private final String partsMap;
    private final Class<T> type;
    private final int format;
    private final Map<String, String> entries;

    Records(Journal journal, String kind, Class<T> type, int format) {
        this.journal = journal;
        this.map = "ontobus." + kind;
        this.partsMap = map + ".parts";
        this.type = type;
        this.format = format;
        this.entries = new HashMap<>(journal.read(map));
        Map<String, String> parts = journal.read(partsMap);
        Set<String> named = new HashSet<>();
        entries.forEach((key, entry) -> {
            List<String> own = partKeys(key, entry);
            // Before anything is deleted or replaced.
            checkFormat(own.isEmpty() ? entry : parts.getOrDefault(own.get(0), ""));
            named.addAll(own);
        });
        List.copyOf(parts.keySet()).stream()
                .filter(part -> !named.contains(part))
                .forEach(part -> journal.delete(partsMap, part));
    }

    synchronized Map<String, T> readAll() {
        Map<String, String> parts = journal.read(partsMap);
        Map<String, T> records = new HashMap<>();
        entries.forEach((key, entry) -> records.put(
                key,
                decode(
                        entry.startsWith("{")
                                ? entry
                                : partKeys(key, entry).stream().map(parts::get).collect(joining()))));
        return records;
    }

    synchronized void put(String key, T value) {
        String json = encode(value);
        int count = (json.length() + PART_CHARS - 1) / PART_CHARS;
        String entry = count == 1 ? json : new Digest().add(json).hex(32) + " " + count;
        if (entry.equals(entries.get(key))) {
            return;
        }
        List<String> parts = partKeys(key, entry);
        for (int i = 0; i < parts.size(); i++) {
            journal.put(
                    partsMap,
                    parts.get(i),
                    json.substring(i * PART_CHARS, Math.min(json.length(), (i + 1) * PART_CHARS)));
        }
        journal.put(map, key, entry);
        deleteParts(key, entries.put(key, entry));
    }

    synchronized void delete(String key) {
        journal.delete(map, key);
        deleteParts(key, entries.remove(key));
    }

    private void deleteParts(String key, @Nullable String entry) {
        if (entry != null) {
            partKeys(key, entry).forEach(part -> journal.delete(partsMap, part));
        }
    }

    private static List<String> partKeys(String key, String entry) {
        if (entry.startsWith("{")) {
            return List.of();
        }
        int space = entry.indexOf(' ');
        return IntStream.range(0, Integer.parseInt(entry.substring(space + 1)))
                .mapToObj(index -> key + " " + entry.substring(0, space) + " " + index)
                .toList();
    }

    private String encode(T value) {
        try {
            return JSON.writeValueAsString(
                    JSON.createObjectNode().put("format", format).putPOJO("record", value));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a " + type.getSimpleName() + " cannot be written as JSON", e);
        }
    }

    private void checkFormat(String json) {
        Matcher start = START.matcher(json);
        Versions.require(
                "a record in the journal's map " + map, start.lookingAt() ? Long.parseLong(start.group(1)) : 0, format);
    }

    private T decode(String json) {
        try {
            return JSON.treeToValue(JSON.readTree(json).required("record"), type);
        } catch (JsonProcessingException e) {
            throw new RefusedException(
                    Code.UNREADABLE, "the stored " + map + " are damaged: " + e.getOriginalMessage());
        }
    }
}

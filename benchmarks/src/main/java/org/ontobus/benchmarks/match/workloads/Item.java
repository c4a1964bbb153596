package org.ontobus.benchmarks.match.workloads;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An event, or a block within one. Each value of a field is a string, a number or another block. */
public record Item(Map<String, List<Object>> fields) {
    public List<Object> values(String name) {
        return fields.getOrDefault(name, List.of());
    }

    public List<Item> blocks(String name) {
        return values(name).stream().map(Item.class::cast).toList();
    }

    /** The first value as text, or the empty string. */
    public String text(String name) {
        return values(name).isEmpty() ? "" : values(name).get(0).toString();
    }

    public double number(String name) {
        return ((Number) values(name).get(0)).doubleValue();
    }

    /** This, with only the named fields. */
    Item keeping(Names names) {
        Map<String, List<Object>> kept = new LinkedHashMap<>();
        fields.forEach((name, values) -> {
            Names inner = names.blocks().get(name);
            if (inner != null) {
                kept.put(
                        name,
                        blocks(name).stream()
                                .<Object>map(block -> block.keeping(inner))
                                .toList());
            } else if (names.leaves().contains(name)) {
                kept.put(name, values);
            }
        });
        return new Item(kept);
    }

    public String xml(String root, String namespace) {
        return "<" + root + (namespace.isEmpty() ? "" : " xmlns=\"" + namespace + "\"") + ">" + content() + "</" + root
                + ">";
    }

    private String content() {
        StringBuilder xml = new StringBuilder();
        fields.forEach((name, values) -> values.forEach(value -> xml.append("<" + name + ">")
                .append(value instanceof Item block ? block.content() : escape(value.toString()))
                .append("</" + name + ">")));
        return xml.toString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}

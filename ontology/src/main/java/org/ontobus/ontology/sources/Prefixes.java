package org.ontobus.ontology.sources;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Statements;

/** Names the terms of one Turtle file, by the prefixes that the schemas declare where it can. */
final class Prefixes {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]([\\w.-]*[\\w-])?");
    private static final Pattern WORD = Pattern.compile("[A-Za-z][A-Za-z0-9]+");

    private final Map<String, String> stemsByPrefix = new TreeMap<>();
    private final Map<String, String> prefixesByStem = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> minted = new HashSet<>();

    /** {@code declared} gives, by prefix, the namespaces that the schemas bind to it. */
    Prefixes(Map<String, Set<String>> declared) {
        for (String prefix : List.of("rdf", "rdfs", "owl", "sh", "ob")) {
            bind(prefix, Statements.fullName(prefix + ":"));
            used.add(Statements.fullName(prefix + ":"));
        }
        bind("xsd", Names.XSD_TYPES);
        used.add(Names.XSD_TYPES);
        Set<String> standard = Set.copyOf(used);
        bind("xml", Names.stem(XMLConstants.XML_NS_URI));
        declared.forEach((prefix, stems) -> stems.stream()
                .filter(stem ->
                        PLAIN_NAME.matcher(prefix).matches() && !prefix.startsWith("_") && !standard.contains(stem))
                .forEach(stem -> bind(prefix, stem)));
    }

    String name(String iri) {
        String stem = Names.stemOf(iri);
        String local = iri.substring(stem.length());
        if (!PLAIN_NAME.matcher(local).matches()) {
            return "<" + iri + ">";
        }
        if (!prefixesByStem.containsKey(stem)) {
            String word = wordFor(stem);
            for (int n = 1; !prefixesByStem.containsKey(stem); n++) {
                bind(n == 1 ? word : word + n, stem);
            }
        }
        used.add(stem);
        return prefixesByStem.get(stem) + ":" + local;
    }

    /** Keeps {@link #mint} away from a term. */
    void reserve(String iri) {
        minted.add(iri);
    }

    /** The name of a new shape for what has this IRI. */
    String mint(String iri) {
        String shape = iri + "Shape";
        for (int n = 2; !minted.add(shape); n++) {
            shape = iri + "Shape" + n;
        }
        return name(shape);
    }

    /** Those of the namespaces that were named so far. */
    String declarations() {
        return stemsByPrefix.entrySet().stream()
                .filter(entry -> used.contains(entry.getValue()))
                .map(entry -> "@prefix " + entry.getKey() + ": <" + entry.getValue() + "> .\n")
                .collect(joining());
    }

    private void bind(String prefix, String stem) {
        if (stemsByPrefix.putIfAbsent(prefix, stem) == null) {
            prefixesByStem.putIfAbsent(stem, prefix);
        }
    }

    /** The last word of the namespace that is no version and no file type. */
    private static String wordFor(String stem) {
        return WORD.matcher(stem)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(word -> !word.matches("v\\d+|xsd|xml|schemas?|ns|org|com|net"))
                .reduce((earlier, later) -> later)
                .orElse("ns");
    }
}

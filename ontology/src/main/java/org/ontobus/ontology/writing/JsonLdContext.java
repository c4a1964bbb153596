package org.ontobus.ontology.writing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.types.Property;

/**
 * The context of one event, gathered while its body is written. One name may mean different things in different places,
 * so each nested key carries a scoped context of its own.
 */
final class JsonLdContext {
    private final Map<String, Term> terms = new LinkedHashMap<>();
    private final String vocabulary;
    private final @Nullable Term owner;

    JsonLdContext(String vocabulary) {
        this(vocabulary, null);
    }

    private JsonLdContext(String vocabulary, @Nullable Term owner) {
        this.vocabulary = vocabulary;
        this.owner = owner;
    }

    /** The term under this key, or under the property's second key if this one cannot stand for it here. */
    Term term(String key, Property property) {
        String iri = property.iri();
        Term term = terms.get(key);
        if (term == null) {
            boolean inVocabulary = key.equals(property.name()) && property.isNameIn(vocabulary);
            // JSON-LD takes a key such as "urn" that is defined by a URN for a cycle.
            if (inVocabulary || iri.indexOf(':') != key.length() || !iri.startsWith(key)) {
                term = new Term(key, iri, inVocabulary, owner != null && owner.key.equals(key) ? owner : null);
                terms.put(key, term);
            }
        }
        if (term != null && term.iri.equals(iri)) {
            return term;
        }
        return term(key.equals(property.name()) ? property.secondKey() : key + "~", property);
    }

    boolean defines(String key) {
        return terms.containsKey(key);
    }

    void write(StringBuilder out) {
        Escapes.quotedName(vocabulary, out.append("{\"@version\":1.1,\"@vocab\":"));
        writeTerms(new ArrayList<>(), out);
        out.append('}');
    }

    /** Writes each term, after a comma, that the vocabulary and the contexts around it would not get right. */
    private void writeTerms(List<JsonLdContext> around, StringBuilder out) {
        for (Term term : terms.values()) {

            if (term.inVocabulary && term.isBare() && !isShadowing(term.key, around)) {
                continue;
            }
            int before = out.length();
            Escapes.quotedName(term.key, out.append(',')).append(':');
            int open = out.length();
            if (!term.inVocabulary) {
                Escapes.quotedName(term.iri, out.append(",\"@id\":"));
            }
            term.writeCoercion(out);
            if (term.scope != null) {
                int scoped = out.length();
                int inner = out.append(",\"@context\":").length();
                around.add(this);
                term.scope.writeTerms(around, out);
                around.remove(around.size() - 1);
                close(out, scoped, inner);
            }
            if (out.length() == open && isShadowing(term.key, around)) {
                out.append(",\"@language\":null");
            }
            close(out, before, open);
        }
    }

    private static boolean isShadowing(String key, List<JsonLdContext> around) {
        for (JsonLdContext outer : around) {
            if (outer.defines(key)) {
                return true;
            }
        }
        return false;
    }

    /** Makes an object of the entries written since {@code open}, or takes back its key if there are none. */
    private static void close(StringBuilder out, int key, int open) {
        if (out.length() == open) {
            out.setLength(key);
        } else {
            out.setCharAt(open, '{');
            out.append('}');
        }
    }

    /** One key at one place. */
    final class Term {
        private final String key;
        private final String iri;
        private final boolean inVocabulary;
        private @Nullable Datatype coercion;
        private @Nullable JsonLdContext scope;

        /** A scoped context also governs its owner's own values, so an inner term of the same key must coerce alike. */
        private final Term decider;

        private Term(String key, String iri, boolean inVocabulary, @Nullable Term namesake) {
            this.inVocabulary = inVocabulary;
            this.decider = namesake == null ? this : namesake.decider;
            this.key = key;
            this.iri = iri;
        }

        String key() {
            return key;
        }

        /** Whether a bare value under this key has the datatype. The first value to ask decides. */
        boolean coerces(Datatype datatype) {
            if (decider.coercion == null) {
                decider.coercion = datatype;
            }
            return decider.coercion.equals(datatype);
        }

        JsonLdContext scope() {
            if (scope == null) {
                scope = new JsonLdContext(vocabulary, this);
            }
            return scope;
        }

        private boolean isBare() {
            return scope == null && (decider.coercion == null || decider.coercion.isPlain());
        }

        private void writeCoercion(StringBuilder out) {
            Datatype coercion = decider.coercion;
            if (coercion == null || coercion.isPlain()) {
                return;
            }
            if (!coercion.language().isEmpty()) {
                Escapes.quoted(coercion.language(), out.append(",\"@language\":"));
            } else {
                Escapes.quotedName(
                        coercion.kind() == Datatype.Kind.LINK ? "@id" : coercion.iri(), out.append(",\"@type\":"));
            }
        }
    }
}

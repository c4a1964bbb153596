package org.ontobus.manet.aggregation;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.aggregation.language.Queries;
import org.ontobus.manet.aggregation.language.Query;
import org.ontobus.manet.editions.Edition;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** Keeps one query asked while ontologies come and change. It begins anew, from epoch 0, only if its meaning does. */
public final class Inquiry {
    private final Aggregates aggregates;
    private final Queries query;
    private final Consumer<Result> results;
    private @Nullable Asking asking;

    /** {@code query} is just one. */
    public Inquiry(Aggregates aggregates, Queries query, Consumer<Result> results) {
        this.aggregates = aggregates;
        this.query = query;
        this.results = results;
    }

    public boolean isAsked() {
        return asking != null;
    }

    /**
     * Asks it as the first of these editions that takes it means it, and gives what is newly doubtful in it.
     *
     * @throws RefusedException if none takes it, with the reasons of the first that has its type. It is then not asked.
     */
    public List<Problem> review(List<Edition> editions) {
        RefusedException refusal = null;
        for (Edition edition : editions) {
            try {
                return ask(Query.all(query, edition).get(0));
            } catch (RefusedException e) {
                refusal = refusal == null || (refusal.code() == Code.UNKNOWN_TYPE && e.code() != Code.UNKNOWN_TYPE)
                        ? e
                        : refusal;
            }
        }
        close();
        if (refusal != null) {
            throw refusal;
        }
        return List.of();
    }

    public void close() {
        if (asking != null) {
            asking.close();
            asking = null;
        }
    }

    private List<Problem> ask(Query checked) {
        if (asking != null && asking.query().equals(checked)) {
            return List.of();
        }
        close();
        asking = aggregates.ask(checked, results);
        return checked.warnings();
    }
}

package org.ontobus.broker.querying;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.ontobus.broker.access.Clearance;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.User;
import org.ontobus.ontology.Ontology;

/**
 * What a user may see of the queries, and do to them. A query belongs to the grid, and sees every event of its type. So it is for
 * those who may read all of these.
 *
 * @param typeOfName the IRI of a running query's type
 * @param typeOfText that of a query's text, or else throws what is wrong with it
 */
public record QueryRights(
        Function<String, Optional<String>> typeOfName, UnaryOperator<String> typeOfText, Supplier<Ontology> ontology) {
    /** Returns the name, if the user may read that query's rows. Refuses alike one that is hidden and one that does not exist. */
    public String readable(User user, String query) {
        if (!has(user, Right.SUBSCRIBE, query)) {
            throw user.refusal(Right.SUBSCRIBE, "the type of a query named " + query);
        }
        return query;
    }

    public String administered(User user, String query) {
        if (!has(user, Right.ADMINISTER, query)) {
            throw user.refusal(Right.ADMINISTER, "the type of a query named " + query);
        }
        return query;
    }

    /** Returns the query, if the user may add it, in place of any of its name. */
    public ContinuousQueries.Add addable(User user, ContinuousQueries.Add query) {
        for (Right right : List.of(Right.SUBSCRIBE, Right.ADMINISTER)) {
            if (!user.mayAll(right) && !covers(user, right, typeOfText.apply(query.text()))) {
                throw user.refusal(right, "all events of the query's type");
            }
        }
        if (!user.mayAll(Right.ADMINISTER) && typeOfName.apply(query.name()).isPresent()) {
            administered(user, query.name());
        }
        return query;
    }

    public ContinuousQueries.Listing seen(User user, ContinuousQueries.Listing all) {
        return user.mayAll(Right.ADMINISTER)
                ? all
                : new ContinuousQueries.Listing(
                        all.queries().stream()
                                .filter(query -> has(user, Right.SUBSCRIBE, query.name()))
                                .toList(),
                        List.of());
    }

    private boolean has(User user, Right right, String query) {
        return user.mayAll(right)
                || typeOfName
                        .apply(query)
                        .filter(type -> covers(user, right, type))
                        .isPresent();
    }

    private boolean covers(User user, Right right, String type) {
        return Clearance.mayCompute(user, right, List.of(type), ontology.get());
    }
}

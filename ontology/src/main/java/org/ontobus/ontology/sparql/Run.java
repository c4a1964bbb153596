package org.ontobus.ontology.sparql;

import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.function.FunctionEnv;
import org.apache.jena.sparql.util.Symbol;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.Budget;

/** What operators and functions know of one evaluation. {@code event} binds {@code ?this}. */
record Run(Binding event, Budget budget, Regexes regexes) {
    static final Symbol KEY = Symbol.create("urn:ontobus:run");

    static Run of(FunctionEnv environment) {
        return environment.getContext().get(KEY);
    }
}

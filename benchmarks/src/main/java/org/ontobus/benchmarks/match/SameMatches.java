package org.ontobus.benchmarks.match;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.ontobus.benchmarks.harness.CheckFailure;
import org.ontobus.benchmarks.match.Churn.Span;
import org.ontobus.benchmarks.match.engines.Engine;
import org.ontobus.benchmarks.match.workloads.Term;
import org.ontobus.benchmarks.match.workloads.Workload;

/** Holds an engine's answers against a plain Java scan. A subscription that comes or goes meanwhile may go either way. */
final class SameMatches {
    private record Answer(List<Integer> found, Span certain, Span possible) {}

    private SameMatches() {}

    /**
     * Checks the first events: up to {@code most}, for as long as there is time, and at least until one has matched.
     *
     * @return how many were checked
     * @throws CheckFailure on a missing, wrong or repeated match, or if nothing matched
     */
    static int check(Engine<?> engine, Workload workload, Churn<?> churn, int most, BooleanSupplier thereIsTime) {
        List<Answer> answers = new ArrayList<>();
        boolean matched = false;
        while (answers.size() < Math.min(most, engine.events()) && (!matched || thereIsTime.getAsBoolean())) {
            int before = churn.done();
            int count = engine.match(answers.size());
            int after = churn.begun();
            List<Integer> found = List.copyOf(engine.found());
            if (count != Set.copyOf(found).size() || count != found.size()) {
                throw new CheckFailure("on event " + answers.size() + " it counted " + count + " and listed " + found);
            }
            answers.add(new Answer(found, churn.certain(before, after), churn.possible(before, after)));
            matched |= count > 0;
        }
        List<Set<Integer>> expected = scan(workload, answers);
        for (int event = 0; event < answers.size(); event++) {
            compare(event, answers.get(event), expected.get(event));
        }
        if (!matched) {
            throw new CheckFailure("no event matched anything, so agreeing with the scan proves nothing");
        }
        return answers.size();
    }

    private static List<Set<Integer>> scan(Workload workload, List<Answer> answers) {
        List<Workload.Document> documents = workload.documents();
        List<Set<Integer>> expected = Stream.<Set<Integer>>generate(TreeSet::new)
                .limit(answers.size())
                .toList();
        int end = answers.get(answers.size() - 1).possible().end();
        for (int subscription = answers.get(0).possible().first(); subscription < end; subscription++) {
            Term filter = workload.filter(subscription);
            for (int event = 0; event < answers.size(); event++) {
                if (filter.holds(documents.get(event).item())) {
                    expected.get(event).add(subscription);
                }
            }
        }
        return expected;
    }

    private static void compare(int event, Answer answer, Set<Integer> expected) {
        for (int subscription : answer.found()) {
            if (!expected.contains(subscription) || !answer.possible().has(subscription)) {
                throw new CheckFailure("on event " + event + " it wrongly matched subscription " + subscription);
            }
        }
        Set<Integer> found = Set.copyOf(answer.found());
        for (int subscription : expected) {
            if (answer.certain().has(subscription) && !found.contains(subscription)) {
                throw new CheckFailure("on event " + event + " it missed subscription " + subscription);
            }
        }
    }
}

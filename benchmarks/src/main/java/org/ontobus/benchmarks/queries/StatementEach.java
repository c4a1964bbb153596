package org.ontobus.benchmarks.queries;

import static java.util.stream.Collectors.joining;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.DeploymentOptions;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ontobus.correlation.rows.Rows;

/** Esper with a deployed statement for each query, tuned as our own is. Each form is compiled once, and the table is shared. */
final class StatementEach implements Contestant {
    private final Workload workload;
    private final Configuration configuration = new Configuration();
    private final EPRuntime runtime;
    private final EventSender sender;

    /** Esper calls it by reflection. */
    public record Subscriber(int query, Rows rows) {
        public void update(Object[] row) {
            rows.take(query, rows.wantsIdentities() ? (Long) row[0] : 0);
        }
    }

    StatementEach(Workload workload) throws EPCompileException, EPDeployException {
        this.workload = workload;
        configuration
                .getCommon()
                .addEventType(
                        "R",
                        Stream.concat(Stream.of("identity", "ratio"), Workload.ATTRIBUTES.stream())
                                .toArray(String[]::new),
                        Stream.of(workload.changes.get(0)).map(Object::getClass).toArray());
        configuration
                .getCommon()
                .addEventType("Tuple", new String[] {"tuple", "profile"}, new Object[] {Long.class, String.class});
        configuration.getCompiler().getByteCode().setAllowSubscriber(true);
        configuration.getRuntime().getThreading().setInternalTimerEnabled(false);
        configuration.getRuntime().getThreading().setListenerDispatchPreserveOrder(false);
        configuration.getRuntime().getExecution().setDisableLocking(true);
        runtime = EPRuntimeProvider.getRuntime("statements", configuration);
        runtime.getDeploymentService()
                .deploy(
                        compile(
                                "@public create table S(tuple long primary key, profile string); insert into S select * from Tuple"));
        sender = runtime.getEventService().getEventSender("R");
    }

    @Override
    public void add(List<Workload.Asked> queries, Rows rows) {
        LongStream.range(0, Workload.TUPLES)
                .forEach(i ->
                        runtime.getEventService().sendEventObjectArray(new Object[] {i, Workload.profile(i)}, "Tuple"));
        Map<Workload.Form, EPCompiled> compiled = new HashMap<>();
        try {
            for (int i = 0; i < queries.size(); i++) {
                Workload.Asked query = queries.get(i);
                Workload.Form form = query.form();
                if (!compiled.containsKey(form)) {
                    String filter = IntStream.range(0, form.tests().size())
                            .mapToObj(at -> form.tests()
                                    .get(at)
                                    .replace(
                                            "?",
                                            "?:p" + at
                                                    + (query.constants().get(at) instanceof Long
                                                            ? ":long"
                                                            : ":double")))
                            .collect(joining(" and "));
                    compiled.put(
                            form,
                            compile("select " + form.columns() + " from R(" + filter + ")"
                                    + (form.joins() ? " unidirectional, S where identity = tuple" : "")));
                }
                DeploymentOptions options = new DeploymentOptions()
                        .setStatementSubstitutionParameter(statement -> IntStream.range(
                                        0, query.constants().size())
                                .forEach(at -> statement.setObject(
                                        "p" + at, query.constants().get(at))));
                runtime.getDeploymentService()
                        .deploy(compiled.get(form), options)
                        .getStatements()[0]
                        .setSubscriber(new Subscriber(i, rows));
            }
        } catch (EPCompileException | EPDeployException e) {
            throw new IllegalStateException("Esper refuses a query", e);
        }
    }

    @Override
    public void send(int change) {
        sender.sendEvent(workload.changes.get(change));
    }

    private EPCompiled compile(String epl) throws EPCompileException {
        CompilerArguments arguments = new CompilerArguments(configuration);
        arguments.getPath().add(runtime.getRuntimePath());
        return EPCompilerProvider.getCompiler().compile(epl, arguments);
    }
}

package org.ontobus.correlation.esper.hosting;

import com.espertech.esper.common.client.EPCompiled;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.common.client.configuration.compiler.ConfigurationCompiler;
import com.espertech.esper.common.client.configuration.compiler.ConfigurationCompilerPlugInSingleRowFunction.FilterOptimizable;
import com.espertech.esper.common.client.configuration.compiler.ConfigurationCompilerPlugInSingleRowFunction.ValueCache;
import com.espertech.esper.common.client.configuration.runtime.ConfigurationRuntime;
import com.espertech.esper.common.client.util.ClassForNameProvider;
import com.espertech.esper.common.client.util.EventTypeBusModifier;
import com.espertech.esper.common.client.util.NameAccessModifier;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.DeploymentOptions;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPRuntimeOptions;
import com.espertech.esper.runtime.client.EPStatement;
import com.espertech.esper.runtime.internal.kernel.service.EPRuntimeImpl;
import com.espertech.esper.runtime.internal.kernel.service.EPRuntimeSPI;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One Esper runtime with no threads, no locks and no clock of its own. Used by one thread at a time. */
public final class Engine implements AutoCloseable {
    /** All that a name in a statement can resolve to, beside the classes of this package. */
    private static final Pattern CLASSES = Pattern.compile(
            "java\\.lang\\.(Math|String|Long|Integer|Double|Float|Boolean|Object)"
                    + "|java\\.util\\.Map|com\\.espertech\\.esper\\.common\\.client\\.annotation\\.(Priority|Drop|Hint)");

    private final Declared declared;
    private final EPRuntimeSPI runtime;
    private int deployed;

    /**
     * The Map types that statements start from.
     *
     * @param types the columns of each, as Esper takes them; a nested type comes before those that hold it
     */
    public record Declared(Map<String, Map<String, Object>> types) {}

    public Engine(Declared declared, long now, long mostStates) {
        Timers.check();
        this.declared = declared;
        Configuration configuration = configuration();
        ConfigurationRuntime settings = configuration.getRuntime();
        settings.getThreading().setInternalTimerEnabled(false);
        settings.getThreading().setListenerDispatchPreserveOrder(false);
        settings.getThreading().setInsertIntoDispatchPreserveOrder(false);
        settings.getThreading().setNamedWindowConsumerDispatchPreserveOrder(false);
        settings.getExecution().setDisableLocking(true);
        // Statements then take an event in the order in which they are written, and not in that of a hash table.
        settings.getExecution().setPrioritized(true);
        settings.getExpression().setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        settings.getExceptionHandling().addClass(Faults.class);
        settings.getConditionHandling().addClass(Faults.class);
        settings.getMatchRecognize().setMaxStates(mostStates);
        // Not through the provider, whose registry is global.
        runtime = new EPRuntimeImpl(configuration, "rule", new HashMap<>(), new EPRuntimeOptions());
        runtime.postInitialize();
        runtime.getEventService().advanceTime(now);
    }

    /** A statement that has been compiled, and has shown that it can be deployed. */
    public record Tried(EPCompiled compiled, com.espertech.esper.common.client.EventType rows) {}

    /** Throws {@link OverBudget}, in place of what else came of it, if its constants take too long to work out. */
    @SuppressWarnings("Finally")
    public Tried tryOut(String statement) throws EPCompileException, EPDeployException {
        Meter meter = Meter.unheard();
        Meter.Slot slot = meter.enter();
        try {
            EPCompiled compiled = compile(statement);
            return new Tried(compiled, deploy(compiled).getEventType());
        } finally {
            slot.meter = null;
            meter.check();
        }
    }

    /** Compiles one statement, which sees what has been deployed. */
    EPCompiled compile(String statement) throws EPCompileException {
        Configuration configuration = configuration();
        configuration.getCommon().setTransientConfiguration(Map.of(ClassForNameProvider.NAME, (ClassForNameProvider)
                Engine::load));
        ConfigurationCompiler settings = configuration.getCompiler();
        settings.getByteCode().setThreadPoolCompilerNumThreads(0);
        settings.getByteCode().setAllowInlinedClass(false);
        settings.getByteCode().setAccessModifiersPublic();
        settings.getByteCode().setAccessModifierTable(NameAccessModifier.PUBLIC);
        settings.getByteCode().setBusModifierEventType(EventTypeBusModifier.BUS);
        settings.getScripts().setEnabled(false);
        settings.getExpression().setUdfCache(false);
        Functions.NAMES.forEach((name, method) -> settings.addPlugInSingleRowFunction(
                name, Functions.class.getName(), method, ValueCache.DISABLED, FilterOptimizable.DISABLED, true));
        settings.addPlugInAggregationFunctionForge(Aggregations.TRAILS, Aggregations.class.getName());
        Aggregations.EXACT.forEach(
                name -> settings.addPlugInAggregationFunctionForge("ob_" + name, Aggregations.class.getName()));
        CompilerArguments arguments = new CompilerArguments(configuration);
        arguments.getPath().add(runtime.getRuntimePath());
        return EPCompilerProvider.getCompiler().compile(statement, arguments);
    }

    EPStatement deploy(EPCompiled statement) throws EPDeployException {
        DeploymentOptions options = new DeploymentOptions().setDeploymentId(Integer.toString(deployed++));
        return runtime.getDeploymentService().deploy(statement, options).getStatements()[0];
    }

    /** The type of a stream, whether it was declared or a statement made it. */
    public com.espertech.esper.common.client.@Nullable EventType type(String name) {
        var types = runtime.getServicesContext();
        var made = types.getEventTypePathRegistry().getWithModule(name, null);
        return made != null ? made : types.getEventTypeRepositoryBus().getTypeByName(name);
    }

    EPRuntimeSPI runtime() {
        return runtime;
    }

    @Override
    public void close() {
        runtime.destroy();
    }

    private Configuration configuration() {
        Configuration configuration = new Configuration();
        declared.types.forEach(
                (name, columns) -> configuration.getCommon().addEventType(name, new LinkedHashMap<>(columns)));
        return configuration;
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        if (!CLASSES.matcher(name).matches()
                && !name.equals(Functions.class.getName())
                && !name.equals(Aggregations.class.getName())) {
            throw new ClassNotFoundException(name);
        }
        return Class.forName(name, true, Engine.class.getClassLoader());
    }
}

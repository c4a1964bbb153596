package org.ontobus.benchmarks.harness;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH method, on one thread of a fresh JVM. */
public final class Jmh {
    private Jmh() {}

    /** How long the first call takes, class loading and all: the median over this many fresh JVMs. */
    public static double firstCallMillis(Class<?> benchmark, String method, int jvms) throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + benchmark.getName() + "." + method + "$")
                .mode(Mode.SingleShotTime)
                .timeUnit(TimeUnit.MILLISECONDS)
                .forks(jvms)
                .jvmArgs(Jvm.OPTIONS.toArray(String[]::new))
                .warmupIterations(0)
                .measurementIterations(1)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        return new Runner(options.build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }

    /** Calls a second, with these values for the benchmark's parameters. */
    public static double rate(
            Class<?> benchmark, String method, Map<String, String> parameters, Duration warmUp, Duration measured)
            throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + benchmark.getName() + "." + method + "$")
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .threads(1)
                .forks(1)
                .jvmArgs(Jvm.OPTIONS.toArray(String[]::new))
                .warmupTime(TimeValue.seconds(1))
                .warmupIterations((int) warmUp.toSeconds())
                .measurementTime(TimeValue.seconds(1))
                .measurementIterations((int) measured.toSeconds())
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach(options::param);
        return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
    }
}

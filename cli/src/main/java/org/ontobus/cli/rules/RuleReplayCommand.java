package org.ontobus.cli.rules;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.EventFiles;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.ProgressBar;
import org.ontobus.cli.shell.PublishedAs;
import org.ontobus.cli.shell.SchemaOptions;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.Words;
import org.ontobus.correlation.RuleSet;
import org.ontobus.correlation.Rules;
import org.ontobus.correlation.authoring.Repeats;
import org.ontobus.correlation.authoring.replaying.Replayer;
import org.ontobus.correlation.rules.Timing;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Folders;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        header = {
            "Example:",
            "  ontobus rule replay --schemas samples/flood/schemas --rules samples/flood/rules samples/flood/surge",
            ""
        },
        description = "Run rules on files or a recording, on event time, and print the events that they derive.",
        sortOptions = false)
final class RuleReplayCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "EVENT",
            arity = "1..*",
            description =
                    "A file, a folder (read in name order), a recording of 'subscribe --record', or - for standard input.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--rules",
            paramLabel = "PATH",
            required = true,
            description = "A rule, or a folder of rules. Repeat it for more.")
    List<Path> rules = new ArrayList<>();

    @Option(
            names = "--lateness",
            paramLabel = "DURATION",
            description = "Give every rule this lateness, in place of its own timing.")
    @Nullable
    Duration lateness;

    @Option(names = "--sort", description = "Take the events in the order of their own times.")
    boolean sort;

    @Option(
            names = "--index",
            paramLabel = "FILE",
            description = "Write each event's identity, file and line to this file.")
    @Nullable
    Path index;

    @Option(
            names = "--repeat-window",
            paramLabel = "DURATION",
            description = "0 keeps the identical repeats of events with a key, which are otherwise dropped.")
    Duration repeatWindow = Repeats.DEFAULT_WINDOW;

    @Option(names = "--progress", negatable = true, description = "Show a progress bar (default: on a terminal).")
    @Nullable
    Boolean progress;

    @Mixin
    PublishedAs published;

    @Mixin
    SchemaOptions schemas;

    RuleReplayCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Ontology loaded = schemas.load(terminal);
        RuleSet compiled = Rules.compile(Rules.read(rules), loaded, schemas.limits());
        compiled.warnings().forEach(terminal::warning);
        Ontology ontology = compiled.ontology();
        Duration bound = lateness;
        RuleSet timed = bound == null
                ? compiled
                : new RuleSet(
                        ontology,
                        compiled.rules().stream()
                                .map(rule -> rule.with(new Timing.Bounded(bound)))
                                .toList());
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        Replayer.Options options = new Replayer.Options(
                schemas.limits(),
                published.expected(ontology),
                published.contentType,
                repeatWindow,
                sort ? temporary : null);
        ProgressBar bar = new ProgressBar(terminal, progress != null ? progress : ProgressBar.fitsStandardError());
        try (Writer places = index == null ? Writer.nullWriter() : Files.newBufferedWriter(index)) {
            Replayer.Counts counts = new Watch(bar, places).replay(timed, options);
            bar.clear();
            terminal.flush();
            terminal.err().println(summary(counts));
            return counts.refused() > 0 || counts.faulty() ? Exit.REFUSED : Exit.DONE;
        } catch (IOException e) {
            throw unwritable(String.valueOf(index), e);
        } catch (UncheckedIOException e) {
            throw unwritable(temporary.toString(), requireNonNull(e.getCause()));
        } finally {
            bar.clear();
        }
    }

    private static String summary(Replayer.Counts counts) {
        return "%s, %d derived, %d late, %d refused"
                        .formatted(
                                Words.count(counts.events(), "event"),
                                counts.derived(),
                                counts.late(),
                                counts.refused())
                + (counts.repeats() == 0 ? "" : ", " + counts.repeats() + " dropped as repeats")
                + (counts.rederived() == 0 ? "" : ", " + counts.rederived() + " passed over as derived by these rules");
    }

    private static RefusedException unwritable(String file, IOException e) {
        return new RefusedException(Problem.of(Code.UNAVAILABLE, "cannot be written: " + Folders.reason(e))
                .in(file));
    }

    /** Feeds the replay its files, and shows what comes of them. */
    private final class Watch implements Replayer.Listener {
        private static final int EVENTS_BETWEEN_FLUSHES = 256;

        private final ProgressBar bar;
        private final Writer places;
        private Runnable showReading = () -> {};
        private @Nullable IOException failure;
        private boolean heeded = true;
        private long bytesDone;
        private long turns;

        Watch(ProgressBar bar, Writer places) {
            this.bar = bar;
            this.places = places;
        }

        Replayer.Counts replay(RuleSet timed, Replayer.Options options) throws IOException {
            try (Replayer replayer = new Replayer(timed, options, this)) {
                List<String> files = new ArrayList<>();
                for (String argument : arguments) {
                    try {
                        files.addAll(
                                argument.equals("-")
                                        ? List.of("-")
                                        : EventFiles.list(argument).stream()
                                                .map(Path::toString)
                                                .toList());
                    } catch (RefusedException e) {
                        replayer.refuse(argument, e);
                    }
                }
                long all = files.contains("-")
                        ? 0
                        : files.stream()
                                .mapToLong(file -> Path.of(file).toFile().length())
                                .sum();
                files.stream().takeWhile(file -> wantsMore()).forEach(file -> feed(replayer, file, all));
                if (failure != null) {
                    throw failure;
                }
                return replayer.finish();
            }
        }

        private void feed(Replayer replayer, String file, long allBytes) {
            try (BoundedInputStream in = BoundedInputStream.builder()
                    .setInputStream(file.equals("-") ? terminal.in() : Files.newInputStream(Path.of(file)))
                    .setPropagateClose(!file.equals("-"))
                    .get()) {
                showReading = () -> bar.show(bytesDone + in.getCount(), allBytes, () -> {
                    Replayer.Counts counts = replayer.counts();
                    return counts.events()
                            + (sort
                                    ? " events read"
                                    : " events, " + counts.derived() + " derived, " + counts.late() + " late");
                });
                replayer.read(file, in);
                bytesDone += in.getCount();
            } catch (IOException e) {
                replayer.refuse(file, new RefusedException(Code.UNREADABLE, "cannot be read: " + Folders.reason(e)));
            }
        }

        @Override
        public void derived(String json) {
            bar.clear();
            terminal.result(json);
        }

        @Override
        public void warning(Problem problem) {
            bar.clear();
            terminal.warning(problem);
        }

        @Override
        public void error(Problem problem) {
            bar.clear();
            terminal.error(problem.toString());
        }

        @Override
        public void read(String id, String file, int line) {
            showReading.run();
            try {
                if (index != null) {
                    places.write(id + "\t" + Problem.printable(file) + ":" + Math.max(1, line) + "\n");
                }
            } catch (IOException e) {
                failure = e;
            }
        }

        @Override
        public void sorted(long done, long all) {
            bar.show(done, all, () -> done + " sorted events run");
        }

        @Override
        public boolean wantsMore() {
            if (++turns % EVENTS_BETWEEN_FLUSHES == 0) {
                heeded = terminal.flush();
            }
            return heeded && failure == null;
        }
    }
}

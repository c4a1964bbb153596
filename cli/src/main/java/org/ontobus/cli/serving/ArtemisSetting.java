package org.ontobus.cli.serving;

import org.ontobus.broker.artemis.Tuning;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;

/** One of an operator's own Artemis settings. */
record ArtemisSetting(String key, String value) {
    /** Takes {@code KEY=VALUE}, and checks it. */
    static final class Converter implements CommandLine.ITypeConverter<ArtemisSetting> {
        @Override
        public ArtemisSetting convert(String text) {
            String[] parts = text.split("=", 2);
            if (parts.length < 2) {
                throw new CommandLine.TypeConversionException("a setting is written as KEY=VALUE");
            }
            ArtemisSetting setting = new ArtemisSetting(parts[0].strip(), parts[1].strip());
            try {
                Tuning unused = Tuning.NONE.with(setting.key, setting.value);
            } catch (RefusedException e) {
                throw new CommandLine.TypeConversionException(
                        String.valueOf(e.getMessage()).replaceFirst(" \\[[a-z-]+]$", ""));
            }
            return setting;
        }
    }
}

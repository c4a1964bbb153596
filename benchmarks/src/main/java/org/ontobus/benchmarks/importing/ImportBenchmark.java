package org.ontobus.benchmarks.importing;

import java.nio.file.Path;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.ontobus.ontology.ImportedSchema;
import org.ontobus.ontology.Schemas;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.xml.sax.SAXException;

/** One call is the whole of SIRI, from its files on disk. */
@State(Scope.Thread)
public class ImportBenchmark {
    static final Path SIRI = Path.of("../shared/data/siri/schema/siri.xsd");

    @Benchmark
    public String ontobus() {
        return ImportedSchema.of(Schemas.read(List.of(SIRI))).turtle();
    }

    @Benchmark
    public Schema jdk() throws SAXException {
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        return factory.newSchema(SIRI.toFile());
    }
}

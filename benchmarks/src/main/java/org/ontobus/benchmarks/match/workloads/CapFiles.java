package org.ontobus.benchmarks.match.workloads;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.ontobus.benchmarks.harness.PublicAlerts;
import org.ontobus.benchmarks.match.workloads.Workload.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** The valid CAP 1.2 alerts of the public data. The JDK's parser reads them, so the reference owes Ontobus nothing. */
record CapFiles(Path schema, List<Document> documents) {
    static CapFiles read(Path shared) {
        PublicAlerts alerts = new PublicAlerts(shared);
        List<Document> documents = new ArrayList<>();
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            DocumentBuilder parser = factory.newDocumentBuilder();
            for (byte[] bytes : alerts.valid()) {
                Element root = parser.parse(new ByteArrayInputStream(bytes)).getDocumentElement();
                documents.add(new Document(bytes, (Item) content(root)));
            }
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new IllegalStateException("cannot read the alerts in " + alerts.folder(), e);
        }
        // The files are listed by source, and an engine that is timed on only a few should still see a mixture.
        Collections.shuffle(documents, new Random(1));
        return new CapFiles(alerts.schema(), documents);
    }

    private static Object content(Element element) {
        Map<String, List<Object>> fields = new LinkedHashMap<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                fields.computeIfAbsent(child.getLocalName(), unused -> new ArrayList<>())
                        .add(content(child));
            }
        }
        return fields.isEmpty() ? element.getTextContent().trim() : new Item(fields);
    }
}

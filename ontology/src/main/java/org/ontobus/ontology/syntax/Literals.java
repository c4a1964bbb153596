package org.ontobus.ontology.syntax;

import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;

/** Makes Jena's typed literals of any text, and registers no datatype. */
public final class Literals {
    private Literals() {}

    public static Node typed(String lexical, String datatype) {
        RDFDatatype known = TypeMapper.getInstance().getTypeByName(datatype);
        try {
            return NodeFactory.createLiteralDT(lexical, known != null ? known : new BaseDatatype(datatype));
        } catch (NumberFormatException e) {
            // Jena keeps each part of a time in an int, though XSD allows any number of digits.
            return NodeFactory.createLiteralDT(lexical, new BaseDatatype(datatype));
        }
    }
}

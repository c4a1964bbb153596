/** Checks an ontology itself, without any event. */
@NullMarked
package org.ontobus.ontology.checking;

import org.jspecify.annotations.NullMarked;

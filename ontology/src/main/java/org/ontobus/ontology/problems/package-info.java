/** How bad input is reported: problems as data, and the limits that input must keep to. */
@NullMarked
package org.ontobus.ontology.problems;

import org.jspecify.annotations.NullMarked;

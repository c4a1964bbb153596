/** Reaches into the engines, where they offer no other way. */
@NullMarked
package org.ontobus.ontology.engines;

import org.jspecify.annotations.NullMarked;

/** Makes an event smaller for a thin link, as its ontology says. */
@NullMarked
package org.ontobus.manet.transcoding;

import org.jspecify.annotations.NullMarked;

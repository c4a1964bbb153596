/** The commands that publish and subscribe. */
@NullMarked
package org.ontobus.cli.messaging;

import org.jspecify.annotations.NullMarked;

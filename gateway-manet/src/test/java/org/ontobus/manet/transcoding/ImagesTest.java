package org.ontobus.manet.transcoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
    /** Red on the left and blue on the right, with noise so that it does not pack well. */
    private static byte[] picture(String format, int type) throws IOException {
        Random random = new Random(1);
        BufferedImage image = new BufferedImage(300, 150, type);
        for (int y = 0; y < 150; y++) {
            for (int x = 0; x < 300; x++) {
                image.setRGB(
                        x, y, 0xff000000 | (255 - random.nextInt(60)) << (x < 150 ? 16 : 0) | random.nextInt(40) << 8);
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, format, bytes);
        return bytes.toByteArray();
    }

    private static String base64(byte[] bytes) {
        return Base64.getMimeEncoder().encodeToString(bytes);
    }

    private static BufferedImage image(String text) throws IOException {
        return ImageIO.read(
                new ByteArrayInputStream(Base64.getDecoder().decode(text.substring(text.indexOf(',') + 1))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void anImageKeepsItsFormatProportionsAndColours(String format) throws IOException {
        String text = base64(picture(format, BufferedImage.TYPE_INT_RGB));
        String small = Images.shrink(text, 40, false).orElseThrow();
        BufferedImage image = image(small);

        assertThat(small)
                .startsWith(text.substring(0, 4))
                .isEqualTo(Images.shrink(text, 40, false).orElseThrow());
        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(40, 20);
        assertThat(image.getRGB(5, 10) >> 16 & 0xff).isBetween(205, 245);
        assertThat(image.getRGB(35, 10) & 0xff).isBetween(205, 245);
    }

    @Test
    void greyIsOneBandOfTheRightBrightnessHoweverOftenItIsShrunk() throws IOException {
        String once = Images.shrink(
                        "data:image/png;base64," + base64(picture("png", BufferedImage.TYPE_INT_ARGB)), 200, true)
                .orElseThrow();
        String twice = Images.shrink(once, 20, true).orElseThrow();

        for (BufferedImage image : List.of(image(once), image(twice))) {
            assertThat(image.getRaster().getNumBands()).isOne();
            assertThat(image.getRaster().getSample(3, 3, 0)).isBetween(65, 92);
        }
        assertThat(once).startsWith("data:image/jpeg;base64,");
    }

    @Test
    void aHeaderThatClaimsTooMuchIsRefused() throws IOException {
        byte[] png = picture("png", BufferedImage.TYPE_INT_RGB);
        ByteBuffer.wrap(png).putInt(16, 10_000).putInt(20, 10_000);

        assertThatThrownBy(() -> Images.shrink(base64(png), 40, false))
                .hasMessage("the image claims 10000 by 10000 pixels");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void damageGivesASmallImageOrAnIoException(String format) throws IOException {
        Random random = new Random(1);
        byte[] whole = picture(format, BufferedImage.TYPE_INT_RGB);
        int refused = 0;
        for (int i = 0; i < 20; i++) {
            byte[] damaged = Arrays.copyOf(whole, i % 2 == 0 ? whole.length : 40 + random.nextInt(300));
            damaged[random.nextInt(40)] = (byte) random.nextInt();
            try {
                assertThat(image(Images.shrink(base64(damaged), 8, true).orElseThrow(IOException::new))
                                .getWidth())
                        .isLessThanOrEqualTo(8);
            } catch (IOException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}

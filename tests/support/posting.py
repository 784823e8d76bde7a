"""What chats and screenshots do to a picture."""

from io import BytesIO

from PIL import Image, ImageDraw

LANCZOS = Image.Resampling.LANCZOS


def pixels_of(png):
    return Image.open(BytesIO(png)).convert("RGB")


def saved(image, kind="PNG", quality=60):
    image.save(file := BytesIO(), kind, quality=quality, compress_level=1)
    return file.getvalue()


def scaled(image, share, resampling=LANCZOS):
    return image.resize((round(image.width * share), round(image.height * share)), resampling)


def posted(png, resampling=LANCZOS, kind="JPEG"):
    return saved(scaled(pixels_of(png), 0.75, resampling), kind)


def chat(size, *pictures, ground="#313338", ink="#dbdee1"):
    """Lines of talk, with the pictures side by side among them."""
    image, left = Image.new("RGB", size, ground), 73
    draw = ImageDraw.Draw(image)
    for y in (20, 50, 80, size[1] - 30):
        draw.text((70, y), "Has anyone solved this one yet? I am stuck on the third piece.", ink)
    for picture in pictures:
        image.paste(picture, (left, 117))
        left += picture.width + 31
    return image

"""Boards from pictures, in each form that a program may hold one."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import huarong as hr

FOLDER = Path(__file__).parents[1] / "fixtures/boards"


def test_a_file_an_image_and_an_array_give_one_board():
    path = FOLDER / "eight.jpg"
    image = Image.open(path)
    for picture in (path, path.read_bytes(), image, image.convert("L"), np.asarray(image.convert("RGBA"))):
        assert hr.tiles.solve(picture).to_dict()["start"] == "8 2 5/1 6 3/7 0 4"


def test_corners_and_a_shape_place_a_car_park():
    corners = np.array([(134, 99), (261, 96), (274, 227), (126, 227)])
    result = hr.blocks.solve(FOLDER / "car-park.jpg", corners=corners, shape=(6, 6))
    assert (result.status, result.to_dict()["start"]) == ("solved", "....../...BBB/CAA.../C....D/..EE.D/...FF.")


def test_a_doubt_raises_and_quotes_the_board():
    image = Image.open(FOLDER / "eight.jpg")
    image.paste(image.crop((145, 113, 195, 165)), (211, 112))
    with pytest.raises(hr.Error, match="/1 6 3/7 0 4") as raised:
        hr.tiles.Puzzle(image)
    assert raised.value.code == "ambiguous"

"""One made-up game as it is calibrated, and then at another size and stage, on another screen."""

from dataclasses import replace
from random import Random

from tests.support.scenes.boards import draw_scene, random_recipe

AS_CALIBRATED = "as calibrated"
STAGES = {"a third or more left": None, "a tenth left": 0.1, "the last pair": 0.0}
PITCHES = 24, 130


def stages_of_a_game(seed):
    recipe = replace(random_recipe(seed), flowers=False)
    pitch = min(max(recipe.pitch * 2 ** Random(seed).uniform(-0.9, 0.9), PITCHES[0]), PITCHES[1])
    clean = {"screen": "untouched", "highlight": None, "pointer": False, "miniature": False, "desktop": None}
    scenes = {AS_CALIBRATED: draw_scene(replace(recipe, pitch=pitch, left=1.0, **clean), seed)}
    for stage, left in STAGES.items():
        scenes[stage] = draw_scene(recipe if left is None else replace(recipe, left=left), seed)
    return scenes

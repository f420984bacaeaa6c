"""Writes every OBJ and MTL file of the example art. The kit files are not generated."""

from pathlib import Path

import can
import dungeon
import spade
import vegetables
from wavefront import write_folder


def main() -> None:
    assets = Path(__file__).resolve().parent.parent
    write_folder(assets / "can", can.models())
    write_folder(assets / "dungeon", dungeon.models())
    write_folder(assets / "spade", spade.models())
    write_folder(assets / "vegetables", vegetables.models())


if __name__ == "__main__":
    main()

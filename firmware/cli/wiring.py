"""`moes wiring`: the pin table, its diagram and the plans."""

from pathlib import Path
from typing import Annotated

import typer

from firmware.cli.options import ConfigOption, DataOption, JsonOption, SetOption, cabinet_settings
from firmware.errors import UsageError


def wiring(
    config: ConfigOption = None,
    overrides: SetOption = None,
    diagram: Annotated[
        Path | None, typer.Option("--diagram", metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")
    ] = None,
    plans: Annotated[
        Path | None,
        typer.Option("--plans", metavar="FILE", help="Also write plans to print, as .html: parts, circuits, checks."),
    ] = None,
    boot: Annotated[bool, typer.Option("--boot", help="Print the lines for the Pi's config.txt instead.")] = False,
    as_json: JsonOption = False,
    data: DataOption = None,
) -> None:
    """Print what to wire to which pin, for your settings."""
    from firmware.output.files import PICTURE_SUFFIXES, print_json, write
    from firmware.output.terminal import print_table
    from firmware.owner.wiring.table import HEADER, bus_devices, wires
    from hal.drivers.registry import boot_lines, keys_in_use

    settings = cabinet_settings(config, overrides, data).read()
    pins, keys, bus = wires(settings), keys_in_use(settings), bus_devices(settings)
    if diagram:
        if diagram.suffix.lower() not in PICTURE_SUFFIXES:
            raise UsageError(f"--diagram takes a name that ends in {' or '.join(PICTURE_SUFFIXES)}.")
        from firmware.owner.wiring.diagram import draw_diagram

        write(diagram, draw_diagram(pins, bus, diagram.suffix, keys))
    if plans:
        if plans.suffix.lower() not in (".html", ".htm"):
            raise UsageError("--plans takes a name that ends in .html. A browser prints it, or saves it as a PDF.")
        from firmware.owner.wiring.plans import plans_page

        write(plans, plans_page(settings))
    if as_json:
        usb = [each._asdict() for each in keys]
        print_json({"pins": pins, "usb": usb, "cctalk": bus, "boot": list(boot_lines(settings))})
    elif boot:
        print("\n".join(f"# This {purpose}.\n{line}" for line, purpose in boot_lines(settings).items()))
    else:
        if pins:
            rows = [(each.part, each.through, each.setting, str(each.gpio), str(each.header_pin)) for each in pins]
            print_table(("Part", "Through", "Setting", "GPIO", "Header pin"), rows, names=3)
            print(f"\nGround: header pins {', '.join(str(n) for n, pin in enumerate(HEADER, 1) if pin == 'Ground')}.")
        if keys:
            print_table(("On the USB encoder", "Setting", "Key"), [(k.part, k.setting, k.key) for k in keys], names=3)
        for device in bus:
            print(f"{device.part}: ccTalk address {device.address}, through the USB adapter.")
        warning = "The pins take 3.3 V only." if pins else "No GPIO pin is used."
        print(warning + ("" if plans else " For parts and circuits, add: --plans plans.html"))

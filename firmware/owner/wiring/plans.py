"""The printable plans for one cabinet's settings, as a web page. Its words are in plans.html."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from firmware.config.schema import Config
from firmware.owner.wiring import circuits, pinouts
from firmware.owner.wiring.diagram import draw_diagram
from firmware.owner.wiring.table import bus_devices, wires
from hal.drivers import registry


def plans_page(config: Config) -> str:
    table, keys = wires(config), registry.keys_in_use(config)
    inputs = {use.gpio for use in registry.pins_in_use(config) if use.mode == "input"}
    by_setting = {wire.setting: wire for wire in table}
    picture = draw_diagram(table, bus_devices(config), ".svg", keys).decode()
    templates = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    return templates.get_template("plans.html").render(
        config=config,
        panel=config.panel,
        circuits=circuits,
        pinouts=pinouts,
        picture=picture[picture.index("<svg") :],
        on_a_pi=bool(table),
        keys=keys,
        switches=[wire for wire in table if wire.role == "switch"],
        lamps=[wire for wire in table if wire.role == "lamp"],
        led_signals=[wire for wire in table if wire.role == "leds"],
        coin_inputs=[wire for wire in table if wire.role == "coins" and wire.gpio in inputs],
        gate=by_setting.get("acceptor.accept_pin"),
        power=by_setting.get("hopper.motor_pin"),
        servo=by_setting.get("hopper.servo_pin"),
        bus={driver.section: device for driver, device in registry.bus_devices(config).items()},
    )
